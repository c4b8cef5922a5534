// The settings of the nodes' operating system.
import type { Config } from "../config/schema";
import { STANDBY, type ClusterNames } from "../names";
import type { Plan } from "./types";

/** Nodes behind the bastion's proxy cannot reach the public time servers, so the bastion serves them by default. */
export function planNodeSettings(
  { nodes, proxy, bastion }: Config,
  { domain }: ClusterNames,
): Pick<Plan, "nodeSettings" | "servesTime"> {
  const bastions = ["bastion", STANDBY].slice(0, bastion.count).map((name) => `${name}.${domain}`);
  const timeServers = nodes.timeServers ?? (proxy.onBastion ? ["bastion"] : undefined);
  return {
    nodeSettings: { ...nodes, timeServers: timeServers?.flatMap((name) => (name === "bastion" ? bastions : name)) },
    servesTime: timeServers?.includes("bastion"),
  };
}
