// The internal load balancer's firewall. A network's firewall rules do not apply to it, and those of a policy do.
import * as gcp from "@pulumi/gcp";
import type * as pulumi from "@pulumi/pulumi";
import { GOOGLE_FRONT_ENDS } from "../../../model/clouds/gcp";
import { resourceName } from "../../../model/names";
import type { Listener, Plan } from "../../../model/plan";
import { allowedSources } from "../../../model/plan/firewall";
import type { ChildOptions } from "../../children";
import type { NetworkChild } from "../cloud";
import type { Lookups } from "./lookups";
import { described } from "./tags";

/** A rule's description ends in this if the same stack has made the policy. */
const OWN_POLICY = ", in its own policy";

/**
 * A network takes one policy in each region. So the rules go into the one that it has, and a policy is made only if
 * there is none. Each rule names one forwarding rule of this cluster, and so touches nothing else in the network.
 */
export class BalancerFirewall {
  private readonly policy: pulumi.Input<string>;
  private readonly ownsPolicy: boolean;
  private readonly takenPriorities: Set<number>;
  /** GCP refuses a change of a policy while another is under way, so each resource waits for the one before. */
  private last?: pulumi.Resource;

  constructor(
    private readonly plan: Plan,
    private readonly lookups: Lookups,
    network: pulumi.Input<string>,
    private readonly child: ChildOptions<NetworkChild>,
  ) {
    const found = lookups.firewallPolicy;
    const name = resourceName(plan, "balancer");
    const rules = found?.rules ?? [];
    // In an existing network the name is no proof: a destroyed stack of the same name has left its policy there.
    const isInState = !lookups.existing || rules.some(({ description }) => this.marksOwnPolicy(description));
    this.ownsPolicy = !found || (found.name === described(plan, name).name && isInState);
    this.takenPriorities = new Set(rules.map(({ priority }) => priority));
    this.policy = found && !this.ownsPolicy ? found.name : this.createPolicy(name, network);
  }

  /** Admits the machine network and the listener's own list. Returns the rule that refuses everyone else. */
  guard(listener: Listener, forwardingRule: gcp.compute.ForwardingRule): pulumi.Resource {
    const { network } = this.plan;
    // Google's probes of the proxies are subject to these rules too.
    const allowed = [...new Set([network.machineCidr, ...allowedSources(listener, this.plan), ...GOOGLE_FRONT_ENDS])];
    const create = (action: "allow" | "deny", srcIpRanges: string[], lowestPriority: number): number => {
      const name = resourceName(this.plan, "balancer", "inner", listener.port, action);
      const label = this.labelOf(name);
      const priority = this.takePriority(label, lowestPriority);
      const args = {
        ...this.scope(),
        firewallPolicy: this.policy,
        description: this.ownsPolicy ? label + OWN_POLICY : label,
        priority,
        action,
        direction: "INGRESS",
        targetType: "INTERNAL_MANAGED_LB",
        targetForwardingRules: [forwardingRule.selfLink],
        match: { srcIpRanges, layer4Configs: [{ ipProtocol: "tcp" }] },
      };
      const opts = this.child("firewallRule", { dependsOn: this.last ?? [] });
      this.last = new gcp.compute.RegionNetworkFirewallPolicyRule(name, args, opts);
      return priority;
    };
    // The rule that admits comes first, so that a running cluster is never cut off.
    create("deny", ["0.0.0.0/0"], create("allow", allowed, 1) + 1);
    return this.last ?? forwardingRule;
  }

  private createPolicy(name: string, attachmentTarget: pulumi.Input<string>): pulumi.Output<string> {
    const named = described(this.plan, name);
    // In an existing network, other clusters and other people come to keep their rules in it.
    const opts = this.child("securityGroup", { retainOnDelete: this.lookups.existing !== undefined });
    const policy = new gcp.compute.RegionNetworkFirewallPolicy(name, { ...named, ...this.scope() }, opts);
    const args = { ...this.scope(), name: named.name, firewallPolicy: policy.name, attachmentTarget };
    this.last = new gcp.compute.RegionNetworkFirewallPolicyAssociation(name, args, opts);
    return policy.name;
  }

  /** A priority is a rule's ID in its policy. A rule that exists keeps its own, and a new one takes the first free. */
  private takePriority(label: string, lowest: number): number {
    const rules = this.lookups.firewallPolicy?.rules ?? [];
    const existing = rules.find(({ description }) => description?.replace(OWN_POLICY, "") === label);
    if (existing) return existing.priority;
    let priority = lowest;
    while (this.takenPriorities.has(priority)) priority++;
    this.takenPriorities.add(priority);
    return priority;
  }

  private marksOwnPolicy(description: string = ""): boolean {
    return description.startsWith(this.labelOf("")) && description.endsWith(OWN_POLICY);
  }

  private labelOf(name: string): string {
    const named = described(this.plan, name);
    return `${named.description}: ${named.name}`;
  }

  private scope(): { project?: string; region: string } {
    return { project: this.plan.gcp.networkProject, region: this.lookups.region };
  }
}
