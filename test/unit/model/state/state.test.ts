import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { secretsOf } from "../../../../model/secrets";
import { addressConflicts } from "../../../../model/state/machines";
import { droppedProxyEdit } from "../../../../model/state/migrate";
import { machineOutcome, nextState, overallOutcome } from "../../../../model/state/next";
import { readState } from "../../../../model/state/read";
import { recoveryOf } from "../../../../model/state/recovery";
import { attachedVolumes, dataVolumeChanges, keptVolumes, strandedVolumes } from "../../../../model/state/volumes";
import { reachedVersion, retreatProblems } from "../../../../model/state/upgrade";
import { ROOT } from "../../../support/golden";
import { configOf, lines, planOf } from "../../../support/stacks";

const FIXTURES = join(ROOT, "test/fixtures/state");
/** The outputs of a lab's stack under the first release. */
const saved = (name) => JSON.parse(readFileSync(join(FIXTURES, `${name}.json`), "utf8"));

describe("the migration", () => {
  test.each(readdirSync(FIXTURES).map((file) => file.replace(".json", "")))("of %s keeps every machine", (name) => {
    const outputs = saved(name);
    const { state } = readState(outputs);
    const idsOf = (machines) => machines.flatMap(({ role, id }) => (role === "bootstrap" ? [] : id));
    expect(idsOf(state.machines)).toEqual(idsOf(outputs.machines));
    expect(state).toMatchObject({
      identity: outputs.bastionRecord.identity,
      bastion: { id: outputs.bastionRecord.id },
    });
    expect(state.nfsVolumeId).toBe(outputs.nfsVolumeId);
    expect(readState({ state }).state).toEqual(state);
  });

  test("keeps a rebuild, and gives the data volumes the default", () => {
    expect(readState(saved("aws")).state).toMatchObject({
      operations: { rebuilds: { "master-0": { asked: 1, done: 1 } }, rollout: { machines: ["master-0"] } },
      dataVolumes: [{ machine: "db-0", index: 0, pool: "pools.db", sizeGb: 3, onDestroy: "keep" }],
    });
  });

  test("keeps a stop, and the age of the certificates", () => {
    const outputs = saved("stopped");
    const { stopped, certificatesIssuedAt } = readState(outputs).state.operations;
    expect([stopped, certificatesIssuedAt]).toEqual([true, outputs.upkeepRecord.bornAt]);
  });

  test("keeps an upgrade", () => {
    const outputs = saved("aws");
    Object.assign(outputs.upkeepRecord, { version: "4.21.9", earlierVersions: ["4.20.33"] });
    expect(readState(outputs).state).toMatchObject({
      installation: { version: "4.20.33" },
      operations: { version: "4.21.9", earlierVersions: ["4.20.33"] },
    });
  });

  test("takes outputs that --continue-on-error has blanked in part", () => {
    const outputs = { ...saved("aws"), bastionRecord: undefined, kubeconfig: undefined };
    delete outputs.machines[1].id;
    expect(readState(outputs).state.machines).toHaveLength(outputs.machines.length - 1);
  });

  test("warns of an edit of the proxy that the first release did not take to the cluster", () => {
    const warningsOn = (settings) =>
      lines(droppedProxyEdit(readState(saved("aws")), planOf(settings), secretsOf(configOf(settings))));
    expect([warningsOn({}), warningsOn({ proxy: { https: "p:1" } })]).toEqual([
      [],
      [expect.stringContaining("restarts")],
    ]);
  });

  test("finds no state in a half-installed stack", () => expect(readState({})).toEqual({}));
});

test.each([
  [{ format: 3 }, /has the format 3, and this shiftyard knows only 2/],
  [{ machines: [{ name: 7 }] }, /is damaged, at machines\.0\.name/],
])("a state with %j is refused", (change, message) => {
  expect(() => readState({ state: { ...readState(saved("aws")).state, ...change } })).toThrow(message);
});

test("a state of format 1 opens whole, and the next has format 2", () => {
  const earlier = { ...readState(saved("aws")).state, format: 1 };
  const { state } = readState({ state: earlier });
  expect([state, nextState(state, state).format]).toEqual([earlier, 2]);
});

test("the revision rises only if something else has changed", () => {
  const { state } = readState(saved("aws"));
  expect(nextState(state, { ...state, mirrorGb: undefined })).toEqual(state);
  expect(nextState(state, { ...state, mirrorGb: 5 }).revision).toBe(state.revision + 1);
});

test.each([
  [{}, "done"],
  [{ size: "small" }, "skipped"],
  [{ generation: 0 }, "skipped"],
  [{ id: undefined }, "skipped"],
])("a machine that was to be large and of generation 1, with %j, is %s", (change, outcome) => {
  const goal = { size: "large", generation: 1 };
  const own = machineOutcome({ id: "i", address: "a", ...goal, ...change }, goal, false);
  expect(overallOutcome(["done", own, "done"])).toBe(outcome);
});

describe("an upgrade that the cluster has accepted", () => {
  const refusals = (runs, version) => lines(retreatProblems({ version: runs }, "4.21.9", planOf({ version })));

  test.each(["4.20.33", "4.20.40", "4.21.1"])("cannot go back to %s", (version) => {
    expect(refusals("4.20.33", version)).toEqual([expect.stringMatching(/begun to upgrade to 4\.21\.9.*Set version/)]);
  });

  test.each(["4.21.9", "4.22.9"])("can go on to %s", (version) => expect(refusals("4.20.33", version)).toEqual([]));

  test("is a thing of the past once it is complete", () => expect(refusals("4.21.9", "4.20.33")).toEqual([]));
});

test.each([
  ["4.20.33", "4.20.33"],
  ["4.22.1", "4.21.9"],
  [undefined, "4.21.9"],
])("with version 4.21.9 and a cluster that reports %s, %s is recorded", (reported, recorded) => {
  expect(reachedVersion(planOf({ version: "4.21.9" }).release, reported)).toBe(recorded);
});

describe("a pool's data volumes", () => {
  const pool = (count, onDestroy) => ({ pools: { db: { count, dataVolumes: { sizeGb: 5, onDestroy } } } });

  /** What is kept after the last of the updates, and what that one says. */
  function after(...updates) {
    let [known, machines, last] = [[], [], undefined];
    for (const plan of updates.map(planOf)) {
      const kept = keptVolumes(known, plan);
      last = [kept.map(({ machine }) => machine), lines(dataVolumeChanges(known, machines, plan))];
      [known, machines] = [[...attachedVolumes(plan, () => "a"), ...kept], plan.machines];
    }
    return last;
  }

  test.each([
    ["a lower count", [pool(2), pool(1)], ["db-1"]],
    ["removing the pool", [pool(2), {}, {}], ["db-0", "db-1"]],
    ["renaming it", [pool(1), { pools: { ml: { slot: 2 } } }], ["db-0"]],
    ["a machine that comes back", [pool(2), pool(0), pool(1)], ["db-1"]],
    ["delete", [pool(2, "delete"), pool(1, "delete")], []],
    ["removing a pool with delete", [pool(2, "delete"), {}], []],
    ["delete that is taken back with the machine", [pool(1, "delete"), pool(0, "keep")], ["db-0"]],
    ["letting kept ones go", [pool(1), {}, pool(0, "delete"), pool(0, "delete")], []],
  ])("after %s", (_, updates, kept) => expect(after(...updates)).toEqual([kept, []]));

  test("outlast the update that first says delete", () => {
    expect(after(pool(1), pool(0, "delete"))).toEqual([["db-0"], [expect.stringContaining("the next update")]]);
  });

  test.each([[pool(0, "refuse")], [{}]])("with refuse keep their machine from going: %j", (settings) => {
    expect(after(pool(1, "refuse"), settings)[1]).toEqual([expect.stringMatching(/onDestroy is refuse/)]);
  });

  test("come back only to a machine in their zone", () => {
    const zones = ["us-east-1a", "us-east-1b"];
    const plan = planOf({ zones, pools: { db: { dataVolumes: { sizeGb: 5 } } } });
    const refusals = (zoneOf) => lines(strandedVolumes(attachedVolumes(plan, zoneOf), plan, zones));
    expect([refusals(({ zone }) => zones[zone]), refusals(() => "us-east-1f")]).toEqual([
      [],
      [expect.stringMatching(/^zones would put db-0 in \S+, but its data volumes are in us-east-1f/)],
    ]);
  });

  test("cannot come back smaller", () => {
    const smaller = { pools: { db: { dataVolumes: { sizeGb: 4 } } } };
    expect(after(pool(1), {}, smaller)[1]).toEqual([expect.stringContaining("cannot shrink")]);
  });
});

test.each([
  [
    { ml: { count: 2, slot: 1 } },
    [expect.stringMatching(/^pools\.ml would give ml-0 the address \S+ which gpu-0 has/)],
  ],
  [{ ml: { count: 2, slot: 2 } }, []],
  [{ gpu: { count: 3, slot: 1 } }, []],
])("the pool gpu becomes %j", (pools, refusals) => {
  expect(
    lines(addressConflicts(planOf({ pools: { gpu: { count: 2, slot: 1 } } }).machines, planOf({ pools }))),
  ).toEqual(refusals);
});

describe("a new state volume", () => {
  test("of a stopped cluster gets the credentials, and the marks that keep the install and the stop from running", () => {
    expect(Object.keys(recoveryOf(readState(saved("stopped"))).files)).toEqual(
      expect.arrayContaining(["install/auth/kubeconfig", "done/install-complete", "done/stopped"]),
    );
  });

  test("of 3.11 gets nothing without the list of its machines, since the playbooks would then install again", () => {
    expect(recoveryOf(readState(saved("aws-3.11"))).files).toBeUndefined();
  });
});
