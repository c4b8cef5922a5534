import fc from "fast-check";
import { holds, overlap } from "../../../../model/cidr";
import { checkStackFile } from "../../../../model/config/stack-file";
import { planCluster } from "../../../../model/plan";
import { layoutOfFormat1 } from "../../../../model/state/first-layout";
import { nextLayout, placementProblems } from "../../../../model/state/layout";
import { configOf, errorsOf, EXISTING, lines, planOf, stackFile, V3 } from "../../../support/stacks";

const zonesOf = (region, letters) => [...letters].map((letter) => region + letter);
const aws = (letters) => ({ zones: zonesOf("us-east-1", letters) });
const gcp = (letters) => ({ cloud: "gcp", zones: zonesOf("us-central1-", letters) });
const openstack = (letters) => ({ cloud: "openstack", openstack: { externalNetwork: "public" }, zones: [...letters] });

/** Plans each of the settings in turn, as whole updates would, and returns the last. */
function after(...updates) {
  let result = { history: {} };
  for (const settings of updates) {
    const config = configOf(settings);
    const plan = planCluster(config, result.history);
    const zones = config.cloud === "openstack" ? [] : config.zones;
    const layout = nextLayout(result.history.layout, plan, zones);
    const history = { layout, machines: plan.machines.map(({ name }) => name) };
    result = { plan, history, problems: lines(placementProblems(config, plan, zones)) };
  }
  return result;
}

const zoneOf = (plan, { zone, zoneName }) => (zoneName ?? plan.zones[zone]).at(-1);
const placesOf = ({ plan }) =>
  Object.fromEntries(plan.machines.map((machine) => [machine.name, `${machine.address} ${zoneOf(plan, machine)}`]));
const spreadOf = ({ plan }, pool) =>
  plan.machines.flatMap((machine) => (machine.name.startsWith(`${pool}-`) ? zoneOf(plan, machine) : [])).join("");

describe.each([
  ["AWS", aws],
  ["GCP", gcp],
  ["OpenStack", openstack],
])("on %s", (_, cloud) => {
  test("new pools start in different zones, and each spreads evenly", () => {
    const planned = after({ ...cloud("abc"), workers: { count: 3 }, pools: { a: {}, b: {}, c: {}, d: { count: 4 } } });
    expect(["master", "worker", "a", "b", "c", "d"].map((pool) => spreadOf(planned, pool)).join(" ")).toBe(
      "abc abc a b c abca",
    );
  });

  test("a pool stays in its own zones", () => {
    const { zones } = cloud("bc");
    const own = { zones, count: 3 };
    const planned = after({ ...cloud("abc"), masters: { zones }, workers: own, pools: { gpu: own } });
    for (const pool of ["master", "worker", "gpu"]) expect(spreadOf(planned, pool)).toMatch(/^(bc|cb)[bc]$/);
  });

  test("a new zone takes the new machines", () => {
    const planned = after({ ...cloud("ab"), workers: { count: 4 } }, { ...cloud("abc"), workers: { count: 6 } });
    expect([spreadOf(planned, "master"), spreadOf(planned, "worker"), planned.problems]).toEqual(["aba", "ababcc", []]);
  });

  test("no run of edits moves a machine, or gives one the address of another that is still there", () => {
    const pools = fc.dictionary(fc.constantFrom("db", "gpu", "ml"), fc.record({ count: fc.nat(8) }));
    const edit = fc.record({ workers: fc.record({ count: fc.nat(9) }), pools });
    const property = fc.property(fc.array(edit, { minLength: 2, maxLength: 5 }), (edits) => {
      const updates = edits.map((one, index) => ({ ...cloud(index < 2 ? "ab" : "abc"), ...one }));
      const [had, has] = [after(...updates.slice(0, -1)), after(...updates)];
      const both = { ...placesOf(has), ...placesOf(had) };
      expect(both).toMatchObject(placesOf(has));
      expect(new Set(Object.values(both).map((place) => place.split(" ")[0])).size).toBe(Object.keys(both).length);
      expect([placesOf(after(...updates, updates.at(-1))), has.problems]).toEqual([placesOf(has), []]);
    });
    fc.assert(property, { numRuns: 25, seed: 1 });
  });

  test("a machine that comes back gets its place back", () => {
    const [db, other] = [{ db: { count: 2 } }, { app: { count: 4 } }].map((pools) => ({ ...cloud("abc"), pools }));
    const both = { ...db, pools: { ...db.pools, ...other.pools } };
    expect(placesOf(after(db, other, other, both))).toMatchObject(placesOf(after(db)));
  });
});

test.each([
  ["AWS", aws, ["10.0.2.253 c", "10.0.1.253 b", "10.0.2.243 c"]],
  ["GCP", gcp, ["10.0.3.253 a", "10.0.3.252 b", "10.0.3.223 a"]],
])("on %s the machines of format 1 are where that put them, also once the slots are removed", (_, cloud, places) => {
  const [slots, bare] = [{ slot: 2 }, {}].map((slot) => ({ ...cloud("abc"), pools: { gpu: { count: 2 }, db: slot } }));
  const machines = ["gpu-0", "gpu-1", "db-0"].map((name) => ({ name, role: "worker" }));
  const state = { machines, dataVolumes: [], operations: { slots: { gpu: 1, db: 2 } } };
  for (const [settings, known] of [
    [slots, undefined],
    [slots, state],
    [bare, state],
  ]) {
    const config = configOf(settings);
    const found = placesOf({ plan: planCluster(config, { layout: layoutOfFormat1(config, known, config.zones) }) });
    expect(machines.map(({ name }) => found[name])).toEqual(places);
  }
});

test("a slot that is set gives the addresses, and the other pools keep clear of it", () => {
  const places = placesOf(after({ ...gcp("abc"), pools: { a: { count: 1 }, b: { slot: 1 } } }));
  expect([places["b-0"], places["a-0"]].map((place) => place.split(" ")[0])).toEqual(["10.0.3.253", "10.0.3.223"]);
});

test("a slot is refused whose address another machine has", () => {
  const { problems } = after({ ...gcp("abc"), pools: { a: {} } }, { ...gcp("abc"), pools: { a: {}, b: { slot: 1 } } });
  expect(problems).toEqual([expect.stringMatching(/^pools\.b\.slot gives .* the same address, 10\.0\.3\.253/)]);
});

test("a machine goes to the zone of its kept volumes", () => {
  const plan = planCluster(configOf({ ...aws("abc"), pools: { db: {} } }), { volumeZones: { "db-0": "us-east-1b" } });
  expect(spreadOf({ plan }, "db")).toBe("b");
});

test("a machine outside its pool's new zones stays, until it is left out for one update", () => {
  const inZone = (letter, without) => ({ ...aws("abc"), pools: { gpu: { ...aws(letter), without } } });
  const stays = after(inZone("a"), inZone("b"));
  expect([spreadOf(stays, "gpu"), stays.problems]).toEqual(["a", [expect.stringMatching(/gpu-0 stays in us-east-1a/)]]);
  expect(spreadOf(after(inZone("a"), inZone("b", ["gpu-0"]), inZone("b")), "gpu")).toBe("b");
});

describe("the subnets of a new zone", () => {
  const wide = { network: { machineCidr: "10.0.0.0/21" } };

  test.each([
    ["ab", "abc", {}],
    ["abc", "abcd", {}],
    ["a", "abc", wide],
  ])("from %s to %s lie beside the others, which stay", (from, to, more) => {
    const [had, { plan, problems }] = [
      after(aws(from)),
      after(aws(from), { ...aws(to), ...more, workers: { count: 9 } }),
    ];
    const all = plan.network.subnets.flatMap((zone) => [zone.private, zone.public]);
    expect([all.length, problems]).toEqual([2 * to.length, []]);
    expect(plan.network.subnets.slice(0, from.length)).toEqual(had.plan.network.subnets);
    expect(all.filter((one, index) => all.slice(0, index).some((other) => overlap(one, other)))).toEqual([]);
    const subnetOf = ({ role, zone }) => plan.network.subnets[zone][role === "bastion" ? "public" : "private"];
    expect(plan.machines.filter((machine) => !holds(subnetOf(machine), machine.address))).toEqual([]);
  });

  test("need a wider network where there is no room", () => {
    expect(after(aws("a"), aws("ab")).problems).toEqual([expect.stringMatching(/no room.*to 10\.0\.0\.0\/21/)]);
    expect(after(aws("a"), { ...aws("ab"), ...wide }).plan.network.cidrs).toEqual(["10.0.0.0/22", "10.0.4.0/22"]);
  });

  test("hand on to the other zones once they are full", () => {
    const planned = after(aws("abc"), { ...aws("abcd"), workers: { count: 60 } });
    expect([spreadOf(planned, "worker").replace(/[abc]/g, "").length, planned.problems]).toEqual([10, []]);
  });
});

test("500 pools of one machine each get an address", () => {
  const pools = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`p${index}`, {}]));
  expect(new Set(planOf({ workers: { count: 0 }, pools }).machines.map(({ address }) => address)).size).toBe(505);
});

test.each([
  [{ ...aws("ab"), workers: aws("c") }, /^workers\.zones has "us-east-1c", which is not among zones/],
  [{ pools: { gpu: { zones: ["a"] } } }, /^pools\.gpu\.zones has "a", which is not a zone's name/],
  [{ workers: aws("abcd") }, /^workers\.zones makes 4 zones, but the cluster has 3/],
  [{ ...EXISTING, workers: aws("abc") }, /^workers\.zones makes 3 zones, but the cluster has 2/],
  [{ pools: { big: { count: 300, ...aws("a") } } }, /^pools\.big lacks 67 addresses in 10\.0\.0\.0\/22/],
  [{ zones: ["us-east-1a", "us-west-2b"] }, /^zones has us-west-2b, but us-east-1a's region is "us-east-1"/],
  [{ ...V3, workers: aws("a") }, /^workers\.zones does not apply to 3\.11 on AWS/],
  [{ ...V3, workers: { taints: ["a:NoSchedule"] } }, /^workers\.taints does not apply to 3\.11/],
])("check refuses %j", (settings, message) => expect(errorsOf(settings)).toEqual([expect.stringMatching(message)]));

test.each([
  ["aws:region: eu-west-1", { workers: aws("a") }, /^workers\.zones has us-east-1a, but aws:region is "eu-west-1"/],
  ["gcp:region: europe-west4", gcp("ab"), /^zones has us-central1-a, but gcp:region is "europe-west4"/],
])("check refuses a zone outside %s", (line, settings, message) => {
  const { config, problems } = checkStackFile(`${stackFile(settings)}  ${line}\n`);
  expect([config, lines(problems)]).toEqual([undefined, [expect.stringMatching(message)]]);
});
