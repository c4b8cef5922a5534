// The load balancer, and the traffic that the firewall lets in.
import type { Cidr } from "../cidr";
import { profileOf } from "../clouds";
import type { Config } from "../config/schema";
import { firewallRules } from "./firewall";
import { SERVICES, type FirewallRule, type Service } from "./ports";
import { hasOwnNfs, machinesOf } from "./queries";
import type { Balancer, Listener, Machine, Plan } from "./types";

export function planBalancer(config: Config): Balancer | undefined {
  const kind = config.loadBalancer.cloud ? "cloud" : config.bastion.count > 1 ? "keepalived" : undefined;
  return kind && { kind, address: profileOf(config).balancerAddress?.(config) ?? null };
}

/** Where an existing load balancer connects from. */
export function balancerCidrsOf({ loadBalancer: { address, sources } }: Config): Cidr[] | undefined {
  return address ? (sources.length > 0 ? sources : [`${address}/32`]) : undefined;
}

/** A taint moves no running router, and an administrator may put them on a tainted pool. So every worker is probed. */
export function planListeners(machines: Machine[], mastersSchedulable: boolean, proxyProtocol?: boolean): Listener[] {
  const masters = machinesOf({ machines }, "master");
  const workers = masters.length > 1 ? machinesOf({ machines }, "worker") : [];
  const members: Record<Service["servedBy"], Machine[]> = {
    controlPlane: machinesOf({ machines }, "bootstrap", "master"),
    routers: [...(mastersSchedulable ? masters : []), ...workers],
  };
  return SERVICES.map((service) => ({
    ...service,
    members: members[service.servedBy].map(({ name }) => name),
    ...(proxyProtocol && service.servedBy === "routers" && { proxyProtocol }),
  }));
}

export function usesProxyProtocol({ listeners }: Pick<Plan, "listeners">): boolean {
  return listeners.some(({ proxyProtocol }) => proxyProtocol);
}

export function planFirewall(
  config: Config,
  {
    services,
    balancer,
    proxy,
    mirror,
    servesTime,
  }: Pick<Plan, "services" | "balancer" | "proxy" | "mirror" | "servesTime">,
): FirewallRule[] {
  const profile = profileOf(config);
  return firewallRules({
    adminCidrs: config.adminCidrs,
    allow: config.allow,
    dns: services.dns,
    dhcp: services.dhcp,
    rmc: profile.rmc?.(config) !== undefined,
    withoutNfs: !hasOwnNfs(config),
    standby: balancer?.kind === "keepalived",
    time: servesTime,
    proxy: proxy !== undefined,
    registry: mirror?.volumeGb !== undefined,
    balancerCidrs: balancer?.kind === "cloud" ? profile.balancerSources(config) : balancerCidrsOf(config),
    exposedNodes: profile.exposes(config, "master") || profile.exposes(config, "worker"),
  });
}
