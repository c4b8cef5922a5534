// The subnets that OVN-Kubernetes uses inside the cluster must be free, and large enough.
import { bitsFor, overlap, prefixOf, sizeOf } from "../cidr";
import type { Config } from "../config/schema";
import { movedJoinSubnet, OVN, OVN_SUBNETS, usesPlugin } from "../overrides/network";
import { installProblem, warning } from "../problems";
import { isAtLeast } from "../release";
import { cidrOf, describeOverlap, NETWORKS, proxiesIn, UNUSABLE, type Range } from "./networks";
import { inOverrides, overrideRule } from "./override-rule";
import type { Rule } from "./rule";

const JOIN_SUBNET = inOverrides("networking.ovnKubernetesConfig.ipv4.internalJoinSubnet");

/** Beside one for each node, the join subnet needs more addresses than these: its own two, and a gateway's. */
const SPARE_ADDRESSES = 3;

const TRANSIT: Range = [OVN_SUBNETS.transit, "OVN-Kubernetes uses for its transit switch"];
const JOIN: Range = [OVN_SUBNETS.join, "OVN-Kubernetes uses to join its routers"];
const MASQUERADE: Range = [OVN_SUBNETS.masquerade, "OVN-Kubernetes uses for masquerading"];

/** A manifest can move the default subnets. From 4.19 on, the installer refuses an overlap with them all the same. */
function manifestMayMoveThem({ version, install, nested }: Config): boolean {
  return (nested?.manifests ?? install.manifests ?? []).length > 0 && !isAtLeast(version, "4.19");
}

const networksAvoidThem = NETWORKS.map((key) =>
  overrideRule([`network.${key}`, "version", "install.manifests", "nested.manifests"], function* (values, config) {
    if (!usesPlugin(values, OVN)) return;
    const cidr = cidrOf(config, key);
    const moved = movedJoinSubnet(values);
    if (moved && overlap(cidr, moved)) {
      yield installProblem(JOIN_SUBNET, `is ${moved}, which overlaps network.${key} (${cidr}). Move one of them.`);
    }
    const message = describeOverlap(cidr, moved ? [TRANSIT] : [TRANSIT, JOIN]);
    if (!message) return;
    yield manifestMayMoveThem(config)
      ? warning(`network.${key}`, `${message} One of your manifests must move that range.`)
      : installProblem(`network.${key}`, message);
  }),
);

const joinSubnetIsFree = overrideRule([], function* (values) {
  const moved = movedJoinSubnet(values);
  const message = moved && describeOverlap(moved, [TRANSIT, MASQUERADE, ...UNUSABLE]);
  if (message) yield installProblem(JOIN_SUBNET, message);
});

const joinSubnetHoldsEveryNode = overrideRule(["network.podCidr", "network.hostPrefix"], function* (values, config) {
  const moved = movedJoinSubnet(values);
  const nodes = 2 ** (config.network.hostPrefix - prefixOf(config.network.podCidr));
  if (moved && sizeOf(moved) <= nodes + SPARE_ADDRESSES) {
    const needed = 32 - bitsFor(nodes + SPARE_ADDRESSES + 1);
    yield installProblem(
      JOIN_SUBNET,
      `is ${moved}, too small for the ${nodes} nodes that network.podCidr has room for. Use a /${needed} or a larger network.`,
    );
  }
});

const proxyIsOutsideIt = overrideRule(["proxy.http", "proxy.https"], function* (values, { proxy }) {
  const moved = movedJoinSubnet(values);
  for (const path of moved ? proxiesIn(moved, proxy) : []) {
    yield installProblem(path, `lies in the join subnet of OVN-Kubernetes (${moved}). Move that subnet.`);
  }
});

export const ovnSubnetRules: Rule[] = [
  ...networksAvoidThem,
  joinSubnetIsFree,
  joinSubnetHoldsEveryNode,
  proxyIsOutsideIt,
];
