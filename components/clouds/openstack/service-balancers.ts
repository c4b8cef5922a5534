// LoadBalancer services, which the cloud controller makes in Octavia if the cloud has it.
import type { Cidr } from "../../../model/cidr";
import type { Plan } from "../../../model/plan";
import { warning, type Problem } from "../../../model/problems";
import type { Api } from "./api";
import type { Inventory, Named } from "./inventory";
import type { Lookups } from "./lookups";

export const NODE_PORTS = { portRangeMin: 30000, portRangeMax: 32767 };

/** The best first. `octavia` is an old name of `amphora`, and OVN ignores a service's source ranges. */
const PREFERRED = ["amphora", "octavia", "amphorav2", "ovn"];

/** Chooses Octavia's provider for services. The warnings are for an install, after which the choice stays. */
export function chooseServiceProvider(
  api: Api,
  plan: Plan,
  { balancerProviders: names }: Inventory,
): { name?: string; warnings: Problem[] } {
  if (!plan.cloudIntegration) return { warnings: [] };
  const warn = (lack: string): Problem[] => [warning("cloudIntegration", `is true, but ${lack}`)];
  if (!api.has("balancer")) {
    return { warnings: warn("this cloud has no Octavia, so services of the type LoadBalancer will get no address.") };
  }
  const name = PREFERRED.find((known) => names.includes(known)) ?? names.at(0);
  if (!name) {
    const needs = "LoadBalancer services work only if the cluster's credential has the role load-balancer_member.";
    return { name: "amphora", warnings: warn(`Octavia shows this login no provider. ${needs}`) };
  }
  const limit =
    "Octavia has only OVN, which ignores loadBalancerSourceRanges. Every service is open to those of allow.apps.";
  return { name, warnings: name === "ovn" ? warn(limit) : [] };
}

/** Returns the section [LoadBalancer] of the cloud controller's configuration. Every supported release has these keys. */
export function balancerConfig({ serviceProvider, external }: Pick<Lookups, "serviceProvider" | "external">): string {
  // Left on without Octavia, the cloud controller ends before it has initialized a node.
  const keys = serviceProvider ? keysFor(serviceProvider, external) : { enabled: false };
  return ["[LoadBalancer]", ...Object.entries(keys).map(([key, value]) => `${key} = ${value}`), ""].join("\n");
}

function keysFor(provider: string, external?: Named): Record<string, string | boolean> {
  return {
    "lb-provider": provider,
    // OVN knows one method, and older ones no monitor. Without a monitor, a dead node keeps its share of the traffic.
    ...(provider === "ovn" ? { "lb-method": "SOURCE_IP_PORT" } : { "create-monitor": true }),
    // Told nothing, the cloud controller would expose services on any external network that it finds.
    ...(external ? { "floating-network-id": external.id } : { "internal-lb": true }),
    // It would add groups to the stack's ports, and an update of a port would take them off.
    "manage-security-groups": false,
  };
}

/** Where a service's traffic comes from: an amphora takes any free address of the subnet, and OVN keeps the client's. */
export function nodePortSources(plan: Plan, provider?: string): Cidr[] {
  if (!provider) return [];
  const clients = provider === "ovn" ? (plan.allow?.apps ?? plan.adminCidrs) : [];
  return [...new Set([plan.network.machineCidr, ...clients])];
}
