import fc from "fast-check";
import { longestMachinePrefix, workerCapacity } from "../../../../model/plan/addresses";
import { addressAt, covers, holds, networkOf, overlap, sizeOf } from "../../../../model/cidr";
import { errorsOf, planOf } from "../../../support/stacks";

fc.configureGlobal({ seed: 20261225, numRuns: 60 });

const cluster = fc
  .record({
    zones: fc.integer({ min: 1, max: 7 }),
    masters: fc.constantFrom(1, 3),
    third: fc.nat(255),
    fill: fc.nat(4),
  })
  .chain((shape) =>
    fc.integer({ min: 16, max: longestMachinePrefix(shape.zones) }).map((prefix) => ({ ...shape, prefix })),
  )
  .map(({ zones, masters, third, fill, prefix }) => {
    const machineCidr = networkOf(`192.168.${third}.0/${prefix}`);
    const room = Math.min(500, workerCapacity(machineCidr, zones));
    const settings = (count) => ({
      zones: [..."abcdefg"].slice(0, zones).map((letter) => `us-east-1${letter}`),
      network: { machineCidr },
      masters: { count: masters },
      workers: { count },
    });
    return { settings, room, workers: Math.floor((room * fill) / 4) };
  });

test("subnets lie in the machine network, apart from each other, and no smaller than AWS allows", () => {
  fc.assert(
    fc.property(cluster, ({ settings }) => {
      const { network } = planOf(settings(0));
      const subnets = network.subnets.flatMap(Object.values);
      expect(subnets.filter((cidr) => !covers(network.machineCidr, cidr) || sizeOf(cidr) < 16)).toEqual([]);
      expect(subnets.filter((a, i) => subnets.some((b, j) => i !== j && overlap(a, b)))).toEqual([]);
    }),
  );
});

test("every machine has an address of its own in its zone's subnet, and none that a cloud reserves", () => {
  fc.assert(
    fc.property(cluster, ({ settings, workers }) => {
      const { machines, network } = planOf(settings(workers));
      expect(new Set(machines.map(({ address }) => address)).size).toBe(machines.length);
      const misplaced = machines.filter(({ role, zone, address }) => {
        const subnet = network.subnets[zone][role === "bastion" ? "public" : "private"];
        return (
          !holds(subnet, address) || [0, 1, 2, 3, sizeOf(subnet) - 1].some((n) => addressAt(subnet, n) === address)
        );
      });
      expect(misplaced).toEqual([]);
    }),
  );
});

test("more workers move no existing machine", () => {
  fc.assert(
    fc.property(cluster, ({ settings, workers, room }) => {
      const before = planOf(settings(workers)).machines;
      expect(planOf(settings(room)).machines.slice(0, before.length)).toEqual(before);
    }),
  );
});

test("one worker more than there is room for is refused", () => {
  fc.assert(fc.property(cluster, ({ settings, room }) => errorsOf(settings(room + 1)).length === 1));
});

test("three masters get three zones", () => {
  const masters = planOf().machines.filter(({ role }) => role === "master");
  expect(masters.map(({ zone }) => zone)).toEqual([0, 1, 2]);
});
