import fc from "fast-check";
import { resizeObstacle } from "../../../../model/clouds/gcp/resize";
import { machinesOf } from "../../../../model/plan";
import { attachedVolumes, dataVolumeChanges } from "../../../../model/state/volumes";
import { planOperations } from "../../../../model/state/operations";
import { operationProblems } from "../../../../model/state/refusals";
import { routeOf } from "../../../../model/state/upgrade";
import { errorsOf, lines, planOf, V3 } from "../../../support/stacks";

const BORN = "2026-01-01T00:00:00Z";
const HOUR = 3600_000;
const IMAGE = `quay.io/release@sha256:${"0".repeat(64)}`;
const GCP = { cloud: "gcp" };
const OPENSTACK = { cloud: "openstack", openstack: { externalNetwork: "public" } };

/** Applies each of the settings in turn, and returns what the last update would do. */
function after(updates, hours = 48) {
  let [state, last] = [undefined, undefined];
  for (const [attempt, settings] of updates.entries()) {
    const plan = planOf(settings);
    plan.machines = machinesOf(plan, "bastion", "master", "worker");
    const operations = planOperations(plan, state, `attempt ${attempt}`);
    last = {
      ...operations,
      problems: lines(operationProblems(operations, plan, Date.parse(BORN) + hours * HOUR, resizeObstacle)),
    };
    state = { operations: { ...operations.next, certificatesIssuedAt: BORN }, machines: plan.machines };
  }
  return last;
}

describe("resizing and rebuilding", () => {
  const rebuild = (number) => ({ rebuild: { "worker-1": number } });

  test.each([
    [[{}, { workers: { size: "m6i.2xlarge", count: 3 } }], { "worker-0": "resize", "worker-1": "resize" }],
    [[{}, rebuild(1)], { "worker-1": "rebuild" }],
    [[{}, rebuild(1), rebuild(1)], {}],
    [[{}, rebuild(2), {}, rebuild(1)], {}],
    [[{}, rebuild(1), {}, rebuild(2)], { "worker-1": "rebuild" }],
    [[rebuild(3), rebuild(3)], {}],
    [[{ workers: { count: 1 } }, rebuild(1)], {}],
  ])("%j leaves %j to do", (updates, pending) => expect(after(updates).pending).toEqual(pending));

  test("another size or number is another goal, and so is the same one after a rollout that has succeeded", () => {
    const large = { masters: { size: "m6i.2xlarge" } };
    const histories = [[rebuild(1)], [rebuild(2)], [large], [{ masters: { size: "m6i.4xlarge" } }], [large, {}, large]];
    expect(new Set(histories.map((later) => after([{}, ...later]).next.rollout.goal)).size).toBe(5);
  });

  test("a rollout stays on record until the next one, which is another attempt even for the same goal", () => {
    const large = { bastion: { size: "m6i.xlarge" } };
    expect(after([{}, rebuild(1), {}]).next.rollout).toMatchObject({ attempt: "attempt 1", machines: ["worker-1"] });
    expect(after([{}, large, {}, large]).next.rollout).toMatchObject({ attempt: "attempt 3", machines: ["bastion"] });
  });
});

const single = { masters: { count: 1 } };
const at = (version, upgrade) => ({ version, upgrade });

test.each([
  [[single, { ...single, rebuild: { "master-0": 1 } }], /^rebuild\.master-0 would erase the only member/],
  [[GCP, { ...GCP, workers: { size: "n4-standard-4" } }], /^workers\.size .*cannot take the root disk/],
  [[{ pools: { a: { slot: 1 } } }, { pools: { a: { slot: 2 } } }], /^pools\.a\.slot is 2, but/],
  [[{}, at("4.20.9")], /cannot be downgraded/],
  [[{}, at("4.20.40"), at("4.20.35")], /runs 4\.20\.40 and cannot be downgraded/],
  [[at("4.21.0"), at("4.21.0-rc.3")], /cannot be downgraded/],
  [[at("4.21.0-okd-scos.1"), at("4.21.0-okd-scos.ec.9")], /cannot be downgraded/],
  [[{}, at("4.22.1")], /cannot skip a minor release\. Upgrade to 4\.21 first, or name such a release in upgrade\.via/],
  [[at("4.19.1"), at("4.21.1", { via: "4.20.1" })], /cannot skip a minor release\. Upgrade to 4\.20 first\./],
  [[at("4.21.1"), at("5.0.1")], /Upgrade to 4\.22 first/],
  [[{}, at("4.22.1", { via: "4.20.40" })], /^upgrade\.via .*must be a release of 4\.21/],
  [[{}, at("4.21.0-okd-scos.9")], /neither of OpenShift and OKD/],
  [
    [{}, at("4.20.40", { image: IMAGE }), at("4.20.41", { image: IMAGE })],
    /^upgrade\.image is still that of 4\.20\.40/,
  ],
  [[{}, { version: "4.20.40", rebuild: { bastion: 1 } }], /^rebuild\.bastion cannot go with an upgrade/],
  [[{ stopped: true }], /^stopped .*first 24 hours/],
  [[{}, { stopped: true, workers: { count: 3 } }], /^stopped is true, so this update cannot add or remove/],
  [[{}, { stopped: true }, at("4.20.40")], /^stopped was true, so this update cannot upgrade/],
  [[{}, { stopped: true, rebuild: { "worker-0": 1 } }], /cannot resize or rebuild nodes/],
])("%j is refused", (updates, message) => expect(after(updates).problems).toEqual([expect.stringMatching(message)]));

test.each([
  [[{}, at("4.20.100")]],
  [[at("4.21.0-rc.3"), at("4.21.0")]],
  [[at("4.22.9"), at("5.0.1")]],
  [[at("4.21.0-okd-scos.9"), at("4.21.0-okd-scos.10")]],
  [[{}, at("4.22.1", { via: "4.21.9" }), at("4.22.2", { via: "4.21.9" })]],
  [[{}, { stopped: true, rebuild: { bastion: 1 } }]],
  [[{}, { stopped: true }, { workers: { size: "m6i.2xlarge" } }]],
])("%j is allowed", (updates) => expect(after(updates).problems).toEqual([]));

test("a stop waits for the end of the 24th hour, and removing the setting starts the nodes", () => {
  expect(after([{}, { stopped: true }], 23.9).problems).toEqual([
    expect.stringContaining("Wait until 2026-01-02T00:00 UTC"),
  ]);
  expect(after([{}, { stopped: true }], 24).problems).toEqual([]);
  expect([after([{}, {}]).next.stopped, after([{}, { stopped: true }, {}]).next.stopped]).toEqual([undefined, false]);
});

test.each([
  [at("4.21.9"), { hops: ["4.21.9"], channel: "stable-4.21" }],
  [at("4.21.9", { via: "4.21.1", channel: "fast-4.21" }), { hops: ["4.21.9"], channel: "fast-4.21" }],
  [at("4.22.9", { via: "v4.21.1" }), { hops: ["4.21.1", "4.22.9"], channel: "eus-4.22" }],
  [at("4.21.9", { image: IMAGE }), { hops: ["4.21.9"], image: IMAGE }],
  [at("4.21.0-okd-scos.9"), { hops: ["4.21.0-okd-scos.9"], channel: "stable-scos-4" }],
])("from 4.20.33, %j takes the route %j", (settings, route) =>
  expect(routeOf("4.20.33", planOf(settings))).toEqual(route),
);

describe("pools", () => {
  test.each([[{}], [GCP], [OPENSTACK]])("on %j no slot moves a machine of another, or shares its address", (cloud) => {
    const counts = fc.tuple(fc.nat(40), fc.nat(30), fc.nat(70));
    const placesOf = ([workers, a, b]) => {
      const plan = planOf({
        ...cloud,
        workers: { count: workers },
        pools: { b: { count: b, slot: 2 }, a: { count: a, slot: 1 } },
      });
      return Object.fromEntries(
        plan.machines.map(({ name, address, zone }) => [name, cloud.cloud ? address : `${address} ${zone}`]),
      );
    };
    const largest = placesOf([40, 30, 70]);
    expect(new Set(Object.values(largest).map((place) => place.split(" ")[0])).size).toBe(145);
    fc.assert(
      fc.property(counts, (given) => void expect(largest).toMatchObject(placesOf(given))),
      { numRuns: 20 },
    );
  });

  test("a worker that is left out moves no other", () => {
    const all = planOf({ workers: { count: 3 } }).machines;
    expect(planOf({ workers: { count: 3, without: "Worker-1" } }).machines).toEqual(
      all.filter(({ name }) => name !== "worker-1"),
    );
  });

  test.each([
    [["gpu:NoSchedule"], ["master-0", "master-1", "master-2", "gpu-0"]],
    [["gpu:PreferNoSchedule"], ["gpu-0"]],
  ])("with no workers but a pool tainted %j, the load balancer looks for routers on %j", (taints, members) => {
    expect(planOf({ workers: { count: 0 }, pools: { gpu: { taints } } }).listeners.at(-1).members).toEqual(members);
  });

  test("a named pool's data volumes cannot shrink", () => {
    const [had, wanted] = [20, 10].map((sizeGb) => planOf({ pools: { db: { dataVolumes: { sizeGb } } } }));
    expect(
      lines(
        dataVolumeChanges(
          attachedVolumes(had, () => "a"),
          [],
          wanted,
        ),
      ),
    ).toEqual([expect.stringMatching(/^pools\.db\.dataVolumes\.sizeGb/)]);
  });

  test.each([
    [{ pools: { a: { count: 31, slot: 1 }, b: { slot: 2 } } }, /^pools\.b\.slot .*would meet those of a/],
    [{ pools: { a: { slot: 30 } } }, /^pools\.a does not fit/],
    [{ pools: { "GPU nodes": {} } }, /must have a name of up to 15/],
    [{ pools: { master: {} } }, /name that is taken/],
    [{ pools: { a: { sise: "m6i.xlarge" } } }, /^pools\.a\.sise unknown key\. Did you mean "size"/],
    [{ pools: { a: { size: "t3.micro" } } }, /^pools\.a\.size is t3\.micro, which is too small/],
    [{ workers: { labels: { "kubernetes.io/os": "plan9" } } }, /^workers\.labels.*the cluster's own label/],
    [{ pools: { a: { taints: ["gpu=yes"] } } }, /must look like gpu=true:NoSchedule/],
    [{ pools: { a: { labels: { "a b": "c" } } } }, /must have a name such as/],
    [{ pools: { a: { labels: { "node-role.kubernetes.io/master": "" } } } }, /the cluster's own label/],
    [{ workers: { without: ["worker-2"] } }, /^workers\.without has worker-2, which is not among the 2/],
    [{ rebuild: { "wroker-1": 1 } }, /is not a machine of this cluster\. Did you mean "worker-1"/],
    [{ upgrade: { image: "quay.io/release:4.21" } }, /must look like REGISTRY\/NAME@sha256/],
    [{ upgrade: { image: IMAGE, via: "4.21.1" } }, /cannot go with upgrade\.image/],
    [{ backup: { everyHours: 5 } }, /must be one of 0, 1, 2/],
    [{ ...V3, stopped: true }, /^stopped does not apply to 3\.11/],
    [{ ...V3, backup: { keep: 3 } }, /^backup does not apply to 3\.11/],
  ])("check refuses %j", (settings, message) => expect(errorsOf(settings)).toEqual([expect.stringMatching(message)]));
});

describe("one worker without taints", () => {
  function problemsOf(infrastructureTopology, from, settings) {
    const { next } = planOperations(planOf({ workers: { count: from } }), undefined, "first");
    const plan = planOf(settings);
    const operations = planOperations(
      plan,
      { machines: [], operations: { ...next, infrastructureTopology } },
      "second",
    );
    return [...operationProblems(operations, plan, 0)].map(({ warning }) => (warning ? "warning" : "refusal"));
  }
  const one = { workers: { count: 1 } };

  test.each([
    ["HighlyAvailable", 2, one, ["refusal"]],
    ["HighlyAvailable", 0, one, ["refusal"]],
    ["HighlyAvailable", 2, { ...one, pools: { gpu: { taints: ["gpu:NoSchedule"] } } }, ["refusal"]],
    ["HighlyAvailable", 1, one, ["warning"]],
    ["HighlyAvailable", 2, { workers: { count: 0 } }, []],
    ["SingleReplica", 2, one, []],
  ])("under %s, from %i to %j gives %j", (topology, from, settings, expected) => {
    expect(problemsOf(topology, from, settings)).toEqual(expected);
  });
});
