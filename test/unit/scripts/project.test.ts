// The commands find a project's files where Pulumi does.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { load } from "js-yaml";
import { readProject } from "../../../model/config/project";
import { check } from "../../../scripts/check";
import { render } from "../../../scripts/render";
import { wholeStackFile } from "../../../scripts/trial/stack";
import { stackFile } from "../../support/stacks";

const start = process.cwd();
let root;
let printed;

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), "shiftyard-")));
  process.chdir(root);
  printed = "";
  for (const stream of ["log", "error"])
    jest.spyOn(console, stream).mockImplementation((text) => (printed += `${text}\n`));
});
afterEach(() => {
  jest.restoreAllMocks();
  process.chdir(start);
  rmSync(root, { recursive: true });
});

function write(files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
}

test.each(["stackConfigDir: stacks", "config: stacks"])("with %s, from any folder of the project", async (line) => {
  write({ "Pulumi.yaml": `name: shiftyard\n${line}\n`, "stacks/Pulumi.prod.yaml": stackFile(), "a/b/file": "" });
  process.chdir("a/b");
  await check({ stack: "acme/shiftyard/prod" });
  expect(printed).toMatch(/^\.\.\/\.\.\/stacks\/Pulumi\.prod\.yaml is valid/);
});

test("a file has the config of its own project, wherever the command runs", async () => {
  const project = "name: shiftyard\nstackConfigDir: ../shared\nconfig: {workers: {value: {count: 5}}}\n";
  write({ "app/Pulumi.yaml": project, "app/other.yaml": stackFile(), "shared/Pulumi.prod.yaml": stackFile() });
  await check({ file: "app/other.yaml" });
  process.chdir("app");
  await check({ file: "../shared/Pulumi.prod.yaml" });
  expect(printed.match(/\d+ workers/g)).toEqual(["5 workers", "5 workers"]);
});

test("a stack's file has the extension of the project's", async () => {
  write({ "Pulumi.yml": "name: shiftyard\n", "Pulumi.prod.yml": stackFile(), "Pulumi.test.yaml": stackFile() });
  await check({ stack: "prod" });
  await expect(check({ stack: "test" })).rejects.toThrow(/test\.yml does not exist.* not read Pulumi\.test\.yaml/);
});

test("Pulumi.json comes first, and its stacks must be JSON", async () => {
  write({
    "Pulumi.json": '{"name": "shiftyard"}',
    "Pulumi.yaml": "name: other\n",
    "Pulumi.prod.json": JSON.stringify(load(stackFile()), undefined, "\t"),
    "Pulumi.test.json": stackFile(),
  });
  await check({ stack: "prod" });
  await expect(check({ stack: "test" })).rejects.toThrow("Pulumi.test.json is not valid JSON.");
});

test("with no stack named, check goes through all of them", async () => {
  await expect(check({})).rejects.toThrow("There is no stack file here.");
  write({
    "Pulumi.yaml": "name: shiftyard\n",
    "Pulumi.a.yaml": stackFile({ masters: { count: 2 } }),
    "Pulumi.b.eu.yaml": stackFile(),
    "Pulumi.b.eu.deploy.yaml": "settings: {}\n",
    "Pulumi.c.yml": stackFile(),
  });
  await expect(check({})).rejects.toThrow(/^Not valid: Pulumi\.a\.yaml$/);
  expect(printed).toMatch(/not read Pulumi\.c\.yml[^]*a\.yaml has 1 problem[^]*b\.eu\.yaml is valid/);
});

test.each(["src", "src/index.js"])("with main: %s, a relative path starts in that folder", async (main) => {
  const manifest = "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n";
  write({
    "Pulumi.yaml": `name: shiftyard\nmain: ${main}\nstackConfigDir: stacks\n`,
    "stacks/Pulumi.prod.yaml": stackFile({ install: { manifests: ["a.yaml"] } }),
    "stacks/a.yaml": manifest,
    "src/index.js": "",
  });
  await expect(check({ stack: "prod" })).rejects.toThrow('names "a.yaml", which does not exist');
  write({ "src/a.yaml": manifest });
  await check({ stack: "prod" });
});

test("a damaged project file is named", async () => {
  write({ "Pulumi.yaml": "name: [\n", "Pulumi.prod.yaml": stackFile() });
  await expect(check({ stack: "prod" })).rejects.toThrow(/^Pulumi\.yaml has 1 problem\n\n +line 2 +is not valid YAML/);
});

test("render has the project's settings, and says when an environment has some", async () => {
  write({
    "Pulumi.yaml": "name: shiftyard\nconfig: {tags.team: platform}\n",
    "Pulumi.prod.yaml": stackFile(),
    "Pulumi.test.yaml": `environment: [a/b]\n${stackFile({ baseDomain: undefined })}`,
  });
  await render({ stack: "prod", out: "out" });
  expect(JSON.parse(readFileSync("out/plan.json", "utf8")).tags).toMatchObject({ team: "platform" });
  await check({ stack: "test" });
  expect(printed).toContain("Pulumi.test.yaml has no error of its own.");
  await expect(render({ stack: "test", out: "out" })).rejects.toThrow("leaves to its environment");
});

test("a trial edits a copy with the project's blocks, which no environment can give a volume", () => {
  const project = readProject("Pulumi.yaml", "name: shiftyard\nconfig: {workers: {value: {size: m6i.4xlarge}}}\n");
  expect(wholeStackFile(`encryptionsalt: v1:x\nenvironment: [a/b]\n${stackFile()}`, project)).toMatchObject({
    encryptionsalt: "v1:x",
    config: { "shiftyard:workers": { size: "m6i.4xlarge" }, "shiftyard:nfs": { volumeId: "" } },
  });
});
