// Regional network firewall policies. Only their rules apply to an internal proxy load balancer.
import { isCidr } from "../../model/cidr";
import type { LabListener } from "../world";
import { ApiError, demand } from "./errors";
import { fill } from "./networking";
import { fingerprint, pathOf, type Kind, type Resource, type Store } from "./store";

interface Rule {
  priority: number;
  action: string;
  direction: string;
  disabled?: boolean;
  targetType?: string;
  targetForwardingRules?: string[];
  match: { srcIpRanges?: string[]; layer4Configs?: { ipProtocol: string; ports?: string[] }[] };
}

interface Association {
  name: string;
  attachmentTarget: string;
}

export interface FirewallPolicy extends Resource {
  rules: Rule[];
  associations: Association[];
}

interface Forwarding extends Resource {
  network?: string;
  loadBalancingScheme: string;
}

/** The priorities above it are those of the rules that every policy comes with. */
const LAST_PRIORITY = 2_147_483_547;

const regionOf = (link: string): string | undefined => /\/regions\/([^/]+)/.exec(link)?.[1];
const projectOf = (link: string): string | undefined => pathOf(link).split("/")[1];

/** The one policy that a network has in the region of the resource or path `near`. */
function policyOf(network: string, near: string, store: Store): FirewallPolicy | undefined {
  return store
    .all<FirewallPolicy>("firewallPolicies")
    .filter(({ selfLink }) => regionOf(selfLink) === regionOf(near))
    .find(({ associations }) => associations.some(({ attachmentTarget }) => attachmentTarget === network));
}

function checked(rule: Rule, policy: FirewallPolicy, store: Store): Rule {
  const { priority, action, direction, targetType, targetForwardingRules = [], match } = rule;
  demand(priority >= 0 && priority <= LAST_PRIORITY, "resource.priority", "Is out of range");
  demand(["allow", "deny", "goto_next"].includes(action), "resource.action", "Is not one of a regional policy");
  demand(match.layer4Configs?.length, "resource.match.layer4Configs", "Required");
  demand(direction !== "INGRESS" || match.srcIpRanges?.length, "resource.match", "An ingress rule needs a source");
  demand(match.srcIpRanges?.every(isCidr) ?? true, "resource.match.srcIpRanges", "Must be CIDRs");
  const isForBalancers = targetType === "INTERNAL_MANAGED_LB";
  demand(!isForBalancers || direction === "INGRESS", "resource.direction", "A load balancer has ingress rules alone");
  demand(targetForwardingRules.length <= Number(isForBalancers), "resource.targetForwardingRules", "Too many");
  const targets = targetForwardingRules.map((link) => store.get<Forwarding>(link));
  for (const { selfLink, loadBalancingScheme } of targets) {
    const fits = loadBalancingScheme === "INTERNAL_MANAGED" && regionOf(selfLink) === regionOf(policy.selfLink);
    demand(fits, "resource.targetForwardingRules", "Must be an internal managed one of the policy's region");
  }
  return { ...rule, targetForwardingRules: targets.map(({ selfLink }) => selfLink) };
}

export function ruleOf({ rules }: FirewallPolicy, query: URLSearchParams): Rule {
  const rule = rules.find(({ priority }) => String(priority) === query.get("priority"));
  demand(rule, "priority", `The firewall policy does not contain a rule at priority ${query.get("priority")}`);
  return rule;
}

export function associationOf({ associations }: FirewallPolicy, query: URLSearchParams): Association {
  const association = associations.find(({ name }) => name === query.get("name"));
  demand(association, "name", "An association with that name does not exist");
  return association;
}

export const regionNetworkFirewallPolicies: Kind<FirewallPolicy> = {
  admit: (policy) => fill(policy, { rules: [], associations: [], fingerprint: fingerprint() }),
  user: ({ associations: [first] }, store) => first && store.get(first.attachmentTarget),
  actions: {
    addRule(policy, store, rule: Rule) {
      const isFree = policy.rules.every(({ priority }) => priority !== rule.priority);
      demand(isFree, "resource.priority", "Cannot have rules with the same priorities");
      policy.rules.push(checked(rule, policy, store));
    },
    patchRule(policy, store, change: Partial<Rule>, query) {
      const rule = ruleOf(policy, query);
      Object.assign(rule, checked({ ...rule, ...change }, policy, store));
    },
    removeRule: (policy, _store, _body, query) =>
      void policy.rules.splice(policy.rules.indexOf(ruleOf(policy, query)), 1),
    addAssociation(policy, store, { name, attachmentTarget }: Association) {
      const network = store.get(attachmentTarget).selfLink;
      demand(projectOf(network) === projectOf(policy.selfLink), "resource.attachmentTarget", "Is in another project");
      if (policyOf(network, policy.selfLink, store)) {
        throw new ApiError(400, "invalid", "The network is already associated with a firewall policy in this region");
      }
      policy.associations.push({ name, attachmentTarget: network });
    },
    removeAssociation: (policy, _store, _body, query) =>
      void policy.associations.splice(policy.associations.indexOf(associationOf(policy, query)), 1),
  },
};

export function effectiveFirewalls(path: string, query: URLSearchParams, store: Store): object {
  const policy = policyOf(store.get(query.get("network") ?? "").selfLink, path, store);
  return policy ? { firewallPolicys: [{ name: policy.name, type: "NETWORK_REGIONAL", rules: policy.rules }] } : {};
}

/** Unlike a machine, a load balancer admits whatever no rule matches. */
export function rulesOfListener({ selfLink, network }: Forwarding, port: number, store: Store): LabListener["rules"] {
  const holdsPort = (range: string): boolean => {
    const [from = 0, to = from] = range.split("-").map(Number);
    return from <= port && port <= to;
  };
  const applies = ({ disabled, targetType, targetForwardingRules: targets, match }: Rule): boolean | undefined =>
    !disabled &&
    targetType === "INTERNAL_MANAGED_LB" &&
    (!targets?.length || targets.includes(selfLink)) &&
    match.layer4Configs?.some(
      ({ ipProtocol, ports }) => ["tcp", "all"].includes(ipProtocol) && (!ports?.length || ports.some(holdsPort)),
    );
  return policyOf(network ?? "", selfLink, store)
    ?.rules.filter(applies)
    .sort((a, b) => a.priority - b.priority)
    .map(({ action, match }) => ({ admits: action !== "deny", sources: match.srcIpRanges ?? [] }));
}
