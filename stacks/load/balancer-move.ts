// Finds out whether a cluster moves, or has moved, from the bastion's HAProxy to the cloud's load balancer.
import { randomUUID } from "node:crypto";
import { namesLeadingTo } from "../../io/resolve";
import { profileOf } from "../../model/clouds";
import { isBlock, valueAt } from "../../model/config/paths";
import type { Config } from "../../model/config/schema";
import type { Plan } from "../../model/plan";
import { movedNames, withMove } from "../../model/plan/balancer-move";
import { problem, type Problem } from "../../model/problems";
import { CLOUD_KEY, MOVED_KEY, moveProblems, NO_WAY_BACK, NOT_INSTALLED } from "../../model/state/balancer";
import { fixedAtInstall } from "../../model/state/fixed";
import type { Operations } from "../../model/state/operations";
import type { Inspected } from "./common";

/** The identity has the setting as it was at first, so the problem that it finds is what tells a new move. */
export function planMove(inspected: Inspected<Plan>, config: Config): Inspected<Plan> {
  const { plan, known, problems } = inspected;
  const { state, begunMove } = known;
  const recorded = state?.balancerMove?.fixed ?? begunMove;
  if (!config.loadBalancer.cloud) return recorded ? { ...inspected, problems: [...problems, NO_WAY_BACK] } : inspected;

  const others = problems.filter(({ path }) => path !== CLOUD_KEY);
  if (!recorded && others.length === problems.length) return inspected;
  if (!state?.installation || !state.bastion) return { ...inspected, problems: [...others, NOT_INSTALLED] };

  const keys: string[] = profileOf(config).balancerKeys ?? [];
  const wanted = Object.entries(fixedAtInstall(config, plan)).filter(([path]) => keys.includes(path));
  const { address } = state.bastion;
  const facts = {
    last: state.balancerMove,
    fixed: recorded ?? Object.fromEntries(wanted),
    attempt: randomUUID(),
    bastion: { public: address, private: state.machines.find(({ name }) => name === "bastion")?.address ?? address },
  };
  return { ...inspected, plan: withMove(plan, config, facts), problems: others };
}

export async function checkMove(
  { plan, store: { settingsRecord } }: Inspected<Plan>,
  config: Config,
  operations: Operations,
): Promise<Problem[]> {
  const wasExisting = isBlock(settingsRecord) && Boolean(valueAt(settingsRecord, ["loadBalancer", "address"]));
  const problems = [...moveProblems(plan, config, operations, wasExisting)];
  const pending = plan.move?.pending;
  if (!pending || pending.movesRecords || !config.loadBalancer.recordsMoved) return problems;
  const left = await namesLeadingTo(pending.bastionAddresses, movedNames(plan, "public"));
  const fix = "Point it where the output dnsRecords says, in hosts files too, and let its time to live pass.";
  return [...problems, ...left.map((name) => problem(MOVED_KEY, `is true, but ${name} leads to the bastion. ${fix}`))];
}
