// Which stops, upgrades, resizes and rebuilds a cluster cannot take.
import { machinesOf, settingOf, type Plan } from "../plan";
import { problem, warning, type Problem } from "../problems";
import type { Operations } from "./operations";
import { upgradeProblems } from "./upgrade";

/** The cluster's first certificates last this many hours, and are renewed only while it runs. */
const FIRST_HOURS = 24;

/** Why the cloud cannot take a machine from one size to another, if it cannot. */
export type ResizeObstacle = (from: string, to: string) => string | undefined;

export function* operationProblems(
  operations: Operations,
  plan: Plan,
  now: number,
  obstacle?: ResizeObstacle,
): Iterable<Problem> {
  const { last } = operations;
  yield* stopProblems(operations, plan, now);
  if (!last) return;
  yield* upgradeProblems(last, plan);
  yield* topologyProblems(operations);
  if (operations.pending.bastion === "rebuild" && last.version !== operations.next.version) {
    yield problem("rebuild.bastion", "cannot go with an upgrade, which needs the bastion's tools. Do one at a time.");
  }
  yield* new Map([...rolloutProblems(operations, plan, obstacle)].map((found) => [found.path, found])).values();
  for (const [name, { slot }] of Object.entries(plan.pools)) {
    const was = Object.hasOwn(last.slots, name) ? last.slots[name] : slot;
    if (slot !== undefined && was !== slot)
      yield problem(`pools.${name}.slot`, `is ${slot}, but its machines have the addresses of ${was}. Put that back.`);
  }
}

/** With no worker the masters take the pods. A cluster that is down to one already only gets a warning. */
function* topologyProblems({ last, next }: Operations): Iterable<Problem> {
  if (next.infrastructureTopology !== "HighlyAvailable" || next.routerNodes !== 1) return;
  yield (last?.routerNodes === 1 ? warning : problem)(
    "workers.count",
    "leaves one worker without taints, but this cluster runs pairs of pods that need two nodes. Monitoring would " +
      "degrade, and that worker could never be drained. Keep two, or none.",
  );
}

function* rolloutProblems({ pending, machines }: Operations, plan: Plan, obstacle?: ResizeObstacle): Iterable<Problem> {
  for (const machine of plan.machines) {
    const { name, role, size } = machine;
    if (pending[name] === "rebuild" && role === "master" && machinesOf(plan, "master").length === 1) {
      yield problem(`rebuild.${name}`, "would erase the only member of etcd, and with it the cluster. Put that back.");
    }
    const why = pending[name] === "resize" && obstacle?.(machines.find((had) => had.name === name)?.size ?? "", size);
    if (why)
      yield problem(settingOf(machine, "size"), `is ${size}, ${why}. Put that back, or also name ${name} in rebuild.`);
  }
}

function* stopProblems({ last, next, pending, machines }: Operations, plan: Plan, now: number): Iterable<Problem> {
  if (next.stopped && !last?.stopped) {
    const end = Date.parse(last?.certificatesIssuedAt ?? "") + FIRST_HOURS * 3600_000;
    const rule = `is true, but a cluster must run for its first ${FIRST_HOURS} hours, to renew its certificates.`;
    if (!last) yield problem("stopped", `${rule} Remove it.`);
    else if (now < end) yield problem("stopped", `${rule} Wait until ${new Date(end).toISOString().slice(0, 16)} UTC.`);
  }
  if (!last || !(last.stopped || next.stopped)) return;
  const names = (all: { name: string }[]): string =>
    all
      .map(({ name }) => name)
      .sort()
      .join();
  const others = [
    names(machines) !== names(plan.machines) && "add or remove machines",
    last.version !== next.version && "upgrade",
    machinesOf(plan, "master", "worker").some(({ name }) => name in pending) && "resize or rebuild nodes",
  ].filter(Boolean);
  if (others.length > 0) {
    const fix = "Do that in an update of its own, while the nodes run.";
    yield problem(
      "stopped",
      `${next.stopped ? "is" : "was"} true, so this update cannot ${others.join(", or ")}. ${fix}`,
    );
  }
}
