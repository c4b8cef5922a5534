// The example of the component: a VPC, a cluster in it, and another provider that takes its kubeconfig.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pullSecret } from "../support/stacks";
import { leftovers, oc, placement } from "./support/machines";
import { packaged } from "./support/package";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("dev", packaged("git/vpc"));

/** Runs something with another program, and puts the example back. */
async function withProgram(edit, action) {
  const file = join(stack.cwd, "index.ts");
  const before = readFileSync(file, "utf8");
  writeFileSync(file, edit(before));
  try {
    return await action();
  } finally {
    writeFileSync(file, before);
  }
}

beforeAll(async () => {
  await stack.spawn(["stack", "init"]);
  // Any resource or lookup that misses the example's own provider then fails.
  const config = { domain: "example.com", adminCidr: "198.51.100.0/24", "pulumi:disable-default-providers": '["aws"]' };
  await stack.spawn(["config", "set-all", ...Object.entries(config).map((pair) => `--plaintext=${pair.join("=")}`)]);
  await stack.setSecret("pullSecret", pullSecret("me:lab"));
});

test("the first preview shows the VPC, and says that the cluster waits for it", async () => {
  const { changes, output } = await stack.preview();
  expect(changes).toContain("create Vpc platform");
  expect(output).toMatch(/A setting of the cluster "dev" comes from a resource that is yet to be made/);
});

test("one up builds the VPC and the cluster, and the other provider makes its namespace there", async () => {
  await stack.up();
  expect((await stack.outputs()).apiUrl).toBe("https://api.dev.example.com:6443");
  expect(await oc(["get", "namespace", "team", "--output=name"])).toBe("namespace/team");
  expect((await stack.resources()).find(({ urn }) => urn.endsWith(":Volume::dev-nfs")).inputs.iops).toBe(4000);
});

test("the next up deletes the bootstrap node alone, and a second cluster previews beside the first", async () => {
  const { changes } = await stack.up();
  expect([changes.length > 0, changes.filter((change) => !/^delete \w+ dev-bootstrap/.test(change))]).toEqual([
    true,
    [],
  ]);
  const settings = `{ cloud: "aws", version: "4.21.0-okd-scos.9", baseDomain: domain, adminCidrs: ["198.51.100.0/24"] }`;
  const second = `new OpenShiftCluster("test", { settings: ${settings} }, { providers: [provider] });\n`;
  const preview = await withProgram((text) => text + second, stack.preview);
  expect(preview.changes).toContain("create Instance test-master-2");
  expect(preview.everyChange.filter((change) => !/^create \w+ test\b/.test(change))).toEqual([]);
});

test("the cluster is known although the program exports no state, so a downgrade touches nothing", async () => {
  const before = await placement();
  const { output, everyChange } = await withProgram(
    (text) => text.replace("4.20.33", "4.20.9"),
    () => stack.failingUp(),
  );
  expect(output).toMatch(/The cluster "dev" has 1 problem.*cannot be downgraded/s);
  expect([everyChange, await placement()]).toEqual([[], before]);
});

test("destroy deletes the namespace while the cluster still answers, and leaves the two kept volumes", async () => {
  const { nfsVolumeId, backupVolumeId } = await stack.outputs();
  await stack.destroy();
  expect(await leftovers()).toEqual([nfsVolumeId, backupVolumeId].sort());
});
