// A stack that the first release made, opened with today's code.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFault } from "../../../lab/faults";
import { CHECKOUT } from "../../../lab/places";
import { eventually, run } from "../../../lab/shell";
import { etcdOverrides, nodes, oc, world } from "../support/machines";
import { underFirstRelease } from "../support/release";
import { expectDataIntact, writeData } from "./data";
import { expectApprover } from "./openshift3";
import { tomorrow } from "./stop-and-start";

const UP = ["up", "--yes", "--skip-preview"];
const NODE_PROCESS = "node/(main|in-place)[.]js";
/** One stack of each kind. */
const SAVED = ["aws", "aws-3.11", "gcp-nested"];

/** The machines and volumes. Each machine runs as a process, so one that has been restarted has another. */
async function boots() {
  const { machines, volumes } = await world();
  const processes = (await run(["pgrep", "--full", `${NODE_PROCESS}|systemd-nspaw[n]`])).split("\n");
  return { machines: machines.map(({ id, running }) => [id, running]).sort(), volumes, processes };
}

/** A change of any of these restarts the nodes of a real cluster. */
const nodeSettings = () =>
  oc([
    "get",
    "machineconfigs,proxies.config.openshift.io",
    "--output=jsonpath={range .items[*]}{.metadata.name} {.spec}{end}",
  ]);

/** What was done to the cloud's resources, other than adding one or changing it in place. */
function losses({ changes }, stack) {
  // A server of OpenStack gets `forceDelete`, which only the provider reads.
  const { externalNetwork } = stack.get("openstack") ?? {};
  const harmful = externalNetwork ? /^(replace|delete)/ : /^(replace|delete)|^update Instance/;
  return changes.filter((change) => !/^\w+ Command /.test(change) && harmful.test(change));
}

/** For the unit tests of the migration. */
async function saveOutputs(released, name) {
  if (!process.env.SHIFTYARD_UPDATE_GOLDEN) return;
  const { stdout } = await released.spawn(["stack", "output", "--json"]);
  writeFileSync(join(CHECKOUT, `test/fixtures/state/${name}.json`), `${stdout}\n`);
}

const isFullCluster = (stack) => stack.get("kind") !== "nested" && !String(stack.get("version")).startsWith("3.");

async function expectOpens(stack) {
  const before = await boots();
  const report = await stack.report();
  const restarts = stack.get("nodes")?.sysctls ? [expect.stringMatching(/restarts each node.*sysctls/)] : [];
  const disruptions = report.changes.filter((change) => !change.startsWith("safe"));
  const pauses = disruptions.filter((change) => change.includes("pauses NFS"));
  expect(pauses).toHaveLength(isFullCluster(stack) && !stack.get("stopped") ? 1 : 0);
  expect([disruptions.filter((change) => !pauses.includes(change)), report.errors]).toEqual([restarts, []]);
  expect([report.changes.length > 0, report.drift]).toEqual([true, false]);
  expect(losses(await stack.up(), stack)).toEqual([]);
  expect(await boots()).toEqual(before);
  expect((await stack.preview("--refresh", "--expect-no-changes")).everyChange).toEqual([]);
  const outputs = await stack.outputs();
  expect(Object.keys(outputs).filter((key) => /Record$|^(installation|deployment)$/.test(key))).toEqual(
    Object.keys(outputs).filter((key) => ["__settingsRecord", "__sizeRecord"].includes(key)),
  );
  expect(outputs.__state.format).toBe(2);
}

/** With `withData`, the first release leaves a file on the NFS export. */
export function openInstalled(stack, { withData = false } = {}) {
  const isFull = isFullCluster(stack);
  const rebuilds = isFull && stack.get("masters")?.count !== 1;
  let settings;
  let overrides;

  test("the first release installs a cluster, and rebuilds a master", async () => {
    // The first update with a new release has work for the bastion.
    if (stack.get("bastion")?.powerOff) stack.set({ bastion: { powerOff: undefined } });
    // More machines in a pool would show nothing new.
    if (stack.get("etcd")) stack.set({ etcd: { count: 1 }, workers: { count: 1 } });
    const { released, handOver } = await underFirstRelease(stack);
    await released.up();
    if (withData) await writeData();
    if (isFull) {
      if (rebuilds) released.set({ rebuild: { "master-0": 1 } });
      expect((await released.up()).changes.includes("replace Instance ocp-master-0")).toBe(rebuilds);
      await released.outputs();
      settings = await nodeSettings();
      overrides = await etcdOverrides();
    }
    if (SAVED.includes(stack.name)) await saveOutputs(released, stack.name);
    handOver();
  });

  test("today's code replaces no cloud resource and restarts no node, and the next preview is empty", async () => {
    await expectOpens(stack);
    if (isFull) expect(await nodeSettings()).toBe(settings.replaceAll("sysctl.d/99-", "sysctl.d/zz-"));
    if (isFull) expect(await oc(["get", "nodes", "--output=name", "--selector=!topology.kubernetes.io/zone"])).toBe("");
    if (withData) await expectDataIntact();
  });

  if (rebuilds) {
    test("the empty overrides that the first release has left in etcd's operator are gone", async () => {
      expect([overrides, await etcdOverrides()]).toEqual([{}, undefined]);
    });
  }
  if (String(stack.get("version")).startsWith("3.")) test("the cluster has got its approver", expectApprover);
}

export function openStopped(stack) {
  let settings;

  test("the first release installs a cluster, rebuilds a master, and stops the nodes", async () => {
    const { released, handOver } = await underFirstRelease(stack);
    await released.up();
    await writeData();
    released.set({ rebuild: { "master-0": 1 } });
    expect((await released.up()).changes).toContain("replace Instance ocp-master-0");
    await released.outputs();
    settings = await nodeSettings();
    released.set({ stopped: true });
    await released.succeed(UP, tomorrow());
    await saveOutputs(released, "stopped");
    // The lab shuts its machines down some time after the cloud has called them stopped.
    const running = () => run(["pgrep", "--full", NODE_PROCESS], { reject: false });
    await eventually("the nodes to shut down", 120, async () => (await running()) === "");
    handOver();
  });

  test("today's code leaves it stopped, and the next preview is empty", () => expectOpens(stack));

  test("it starts, with its data and the nodes' settings", async () => {
    stack.set({ stopped: false });
    await stack.up();
    expect(await nodes()).toEqual(["master-0", "master-1", "master-2", "worker-0", "worker-1"]);
    expect(await nodeSettings()).toBe(settings);
    await expectDataIntact();
  });
}

/** It ends where one update of today's code would, so the checks of an install follow it. */
export function openHalfInstalled(stack) {
  test("the first release fails halfway through an install, and today's command reads its logs", async () => {
    const { released, handOver } = await underFirstRelease(stack);
    setFault("bootstrap-slow", true);
    await released
      .with({ timeouts: { bootstrap: "20s" } }, () => released.failingUp())
      .finally(() => setFault("bootstrap-slow", false));
    handOver();
    expect((await stack.shiftyard("logs")).stdout).toContain("bootstrap-complete");
  });

  test("today's code finishes that install, with the same machines and identity", async () => {
    const bootstrap = (await world()).machines.find(({ name }) => name === "ocp-bootstrap");
    const nodesOf = ({ machines }) => machines.filter(([id]) => id !== bootstrap.id);
    const before = await boots();
    expect(losses(await stack.up(), stack)).toEqual([]);
    const after = await boots();
    expect(nodesOf(after)).toEqual(nodesOf(before));
    expect(before.processes).toEqual(expect.arrayContaining(after.processes));
  });
}
