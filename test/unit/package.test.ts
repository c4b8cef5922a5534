// The build, in a checkout and as a package that is installed.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { copyProduct } from "../../lab/pulumi/project";
import { dependencies, devDependencies, files, peerDependencies } from "../../package.json";
import { ROOT } from "../support/golden";

// The copies below start from a current build.
beforeAll(() => execFileSync(process.execPath, [join(ROOT, "build/refresh.js")], { timeout: 60_000 }));

let cwd;
beforeEach(() => (cwd = mkdtempSync(join(tmpdir(), "shiftyard-"))));
afterEach(() => rmSync(cwd, { recursive: true }));

const node = (...args) => spawnSync(process.execPath, args, { cwd, encoding: "utf8", timeout: 60_000 });
const read = (path) => readFileSync(join(cwd, path), "utf8");
const write = (path, text) => writeFileSync(join(cwd, path), text);

test("each peer's range starts at the version that the tests run", () => {
  for (const [name, range] of Object.entries(peerDependencies))
    expect(range.split(" ")[0]).toBe(`^${devDependencies[name]}`);
});

describe("a checkout", () => {
  beforeEach(() => copyProduct(cwd));

  test("builds itself when it has no build", () => {
    rmSync(join(cwd, "dist"), { recursive: true });
    expect(node("scripts/shiftyard.js", "--help")).toMatchObject({ status: 0, stderr: "" });
  });

  test("runs an edit at once, and keeps nothing of a file that is gone", () => {
    write("stacks/index.ts", 'export { program } from "./edited";');
    write("stacks/edited.ts", 'export const program: string = "edited";');
    expect(node("-p", 'require("./index.ts")').stdout).toBe("edited\n");

    rmSync(join(cwd, "stacks/edited.ts"));
    expect(node("index.ts").stderr).toContain("Cannot find module './edited'");
    expect(existsSync(join(cwd, "dist/stacks/edited.js"))).toBe(false);
  });

  test("does not fall back on the last build when its source is broken", () => {
    write("stacks/broken.ts", "export const = ;");
    const { status, stderr } = node("scripts/shiftyard.js", "--help");
    expect([status, stderr]).toEqual([1, expect.stringContaining("stacks/broken.ts:1")]);
  });
});

describe("an installed package", () => {
  const CLI = "node_modules/shiftyard/scripts/shiftyard.js";

  // The project gets what the package ships and what it depends on, and so no compiler.
  beforeEach(() => {
    for (const path of ["package.json", ...files.filter((entry) => !entry.startsWith("!"))]) {
      cpSync(join(ROOT, path), join(cwd, "node_modules/shiftyard", path), { recursive: true });
    }
    for (const name of Object.keys({ ...dependencies, ...peerDependencies })) {
      mkdirSync(dirname(join(cwd, "node_modules", name)), { recursive: true });
      symlinkSync(join(ROOT, "node_modules", name), join(cwd, "node_modules", name));
    }
  });

  test("init names the peers, and keeps a version that the user has chosen", () => {
    const own = { shiftyard: "file:shiftyard.tgz", "@pulumi/aws": "7.99.0" };
    write("package.json", JSON.stringify({ dependencies: own }));
    expect(node(CLI, "init", "--cloud", "aws")).toMatchObject({ status: 0, stderr: "" });
    expect(JSON.parse(read("package.json")).dependencies).toEqual({
      ...peerDependencies,
      "@pulumi/openstack": "^3.15.2",
      ...own,
    });
  });

  test("its library loads with no compiler, also by name from an ES module", () => {
    write("program.mjs", 'import { program, Bastion } from "shiftyard"; console.log(typeof program, typeof Bastion);');
    expect(node("program.mjs")).toMatchObject({ stdout: "function function\n", stderr: "" });
  });
});
