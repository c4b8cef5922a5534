// The package, as users install it. The site's cluster is then built from the project that `init` wrote.
import { readdirSync, readFileSync } from "node:fs";
import { load } from "js-yaml";
import { inLab } from "../../../lab/places";
import { run } from "../../../lab/shell";
import { peerDependencies } from "../../../package.json";
import { pullSecret } from "../../support/stacks";
import { packaged } from "../support/package";
import { MINUTES, Stack } from "../support/stack";

const ANSWERS =
  "--region us-east-1 --name ocp --base-domain example.com --release 4.20.33 --admin-cidrs 198.51.100.0/24";

const npx = (cwd, line) => run(["npx", "--offline", ...line.split(" ")], { cwd, timeout: 3 * MINUTES });

/** As the first steps that `init` prints. */
async function start(stack) {
  await npx(stack.cwd, `shiftyard init --cloud aws --stack ${stack.name} ${ANSWERS}`);
  const { dependencies } = JSON.parse(readFileSync(`${stack.cwd}/package.json`, "utf8"));
  expect(dependencies).toMatchObject({
    ...peerDependencies,
    "@pulumi/openstack": "^3.15.2",
    shiftyard: expect.stringMatching(/^(file:\.\.\/shiftyard-.*\.tgz|git\+file:.*)$/),
  });
  await stack.spawn(["stack", "init"]);
  await stack.setSecret("pullSecret", pullSecret("me:lab"));
  expect(await npx(stack.cwd, `shiftyard check -s ${stack.name}`)).toContain("is valid: ocp.example.com");
}

/** It leaves `stack` with the settings of the lab's stack of that name. */
export function packages(stack) {
  test("from a git URL, init writes a project that previews a cluster", async () => {
    const other = new Stack("dev", packaged("git"));
    await start(other);
    expect((await other.preview()).changes).toEqual(expect.arrayContaining(["create Instance ocp-worker-1"]));
    expect(readFileSync(packaged("git/Pulumi.dev.yaml"), "utf8")).toMatch(/^# yaml-language-server: /m);
  });

  test("the example of single components type-checks, and previews a server with its volume and no node", async () => {
    const example = new Stack("dev", packaged("git/components"));
    await npx(example.cwd, "tsc --noEmit");
    await example.spawn(["stack", "init"]);
    await example.spawn([
      "config",
      "set-all",
      "--plaintext=aws:region=us-east-1",
      "--plaintext=adminCidrs=198.51.100.10",
    ]);
    const { changes } = await example.preview();
    expect(changes.filter((change) => / (Instance|Volume) |Command files-nfs/.test(change))).toEqual([
      "create Command files-nfs",
      "create Instance files-bastion",
      "create Volume files-nfs",
      "create Volume files-state",
    ]);
  });

  test("from a tarball, init writes the project of this site, whose local programs load", async () => {
    await new Stack(stack.name).spawn(["stack", "rm", "--yes", "--preserve-config"]);
    await start(stack);
    const { config } = load(readFileSync(inLab("project", `Pulumi.${stack.name}.yaml`), "utf8"));
    const own = Object.entries(config).filter(([key]) => /^shiftyard:(?!pullSecret)/.test(key));
    // This site does without what init turns on.
    stack.set({ cloudIntegration: undefined, backup: undefined });
    stack.set(Object.fromEntries(own.map(([key, value]) => [key.split(":")[1], value])));
    const program = "./node_modules/shiftyard/dist/components/local/dns-update.js";
    const job = { server: "127.0.0.1", port: 1, zone: "example.com", name: "api.example.com", address: "192.0.2.1" };
    await expect(run(["node", program, "delete"], { cwd: stack.cwd, input: JSON.stringify(job) })).rejects.toThrow(
      /Skipped removing api\.example\.com from 127\.0\.0\.1/,
    );
    expect(readdirSync(`${stack.cwd}/node_modules`).filter((name) => /^(tsx|esbuild|typescript)$/.test(name))).toEqual(
      [],
    );
  });
}
