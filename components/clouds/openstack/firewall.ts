import * as openstack from "@pulumi/openstack";
import { resourceName } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import type { ChildOptions } from "../../children";
import type { Firewall, NetworkChild } from "../cloud";
import { labelled } from "./tags";

/** A new group lets all traffic out already. */
export function createFirewall(plan: Plan, child: ChildOptions<NetworkChild>): Firewall {
  const createGroup = (name: string): openstack.networking.SecGroup =>
    new openstack.networking.SecGroup(name, labelled(plan, name), child("securityGroup"));
  const groups = {
    bastion: createGroup(resourceName(plan, "bastion")).id,
    nodes: createGroup(resourceName(plan, "nodes")).id,
  };

  const rules = plan.firewall.map(({ name, to, from, port, protocol = "tcp" }) => {
    const args: openstack.networking.SecGroupRuleArgs = {
      ...{ securityGroupId: groups[to], direction: "ingress", ethertype: "IPv4" },
      ...(port !== undefined && { protocol, portRangeMin: port, portRangeMax: port }),
      ...("group" in from ? { remoteGroupId: groups[from.group] } : { remoteIpPrefix: from.cidr }),
    };
    return new openstack.networking.SecGroupRule(resourceName(plan, name), args, child("firewallRule"));
  });
  return { groups, rules };
}
