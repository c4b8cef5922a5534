// The plan of a cluster that was installed behind the bastion's HAProxy, and has asked for the cloud's load balancer.
import type { Config } from "../config/schema";
import { LOAD_BALANCER } from "../names";
import { planFirewall } from "./ingress";
import type { BalancerMove, Plan } from "./types";

export interface MoveFacts {
  /** Absent until an update has taken the move to one of its stages. */
  last?: Omit<BalancerMove, "pending">;
  fixed: BalancerMove["fixed"];
  /** It differs in every update. */
  attempt: string;
  /** Where people reach the bastion, and where the machines do. */
  bastion: { public: string; private: string };
}

/** `plan` is that of a cluster that is installed behind the cloud's load balancer. */
export function withMove(plan: Plan, config: Config, { last, fixed, attempt, bastion }: MoveFacts): Plan {
  const waitsForUser = plan.dns.outside === "nobody" && !config.loadBalancer.recordsMoved;
  const stage = waitsForUser && last?.stage !== "done" ? "both" : "done";

  // The bastion tries the public side before any record leads there.
  const admitted = (list = config.adminCidrs): string[] => [...new Set([...list, `${bastion.public}/32`])];
  const allow = plan.private ? plan.allow : { api: admitted(plan.allow.api), apps: admitted(plan.allow.apps) };
  const own = planFirewall({ ...config, allow }, plan);
  const ofBastion = planFirewall(config, { ...plan, balancer: undefined });
  const firewall = [...new Map([...ofBastion, ...own].map((rule) => [rule.name, rule])).values()];

  const pending = { movesRecords: !last, firewall, bastionAddresses: [bastion.public, bastion.private] };
  return {
    ...plan,
    allow,
    services: { ...plan.services, balancer: stage === "both" },
    firewall: stage === "both" ? firewall : own,
    move: last?.stage === stage ? last : { stage, attempt, fixed, pending },
  };
}

/** What the bastion must serve from the start of the update until the move's own steps. */
export function whileMoving(plan: Plan): Plan {
  const pending = plan.move?.pending;
  if (!pending) return plan;
  const records = plan.records.map((record) =>
    pending.movesRecords && record.machine === LOAD_BALANCER ? { ...record, machine: "bastion" } : record,
  );
  return { ...plan, records, firewall: pending.firewall, services: { ...plan.services, balancer: true } };
}

/** The names that the move concerns, with one of the applications' for their wildcard. */
export function movedNames({ records }: Plan, which: "all" | "public"): string[] {
  return records
    .filter((record) => record.machine === LOAD_BALANCER && (record.public || which === "all"))
    .map(({ name }) => name.replace("*", "console-openshift-console"));
}
