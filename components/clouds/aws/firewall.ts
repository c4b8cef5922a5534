import * as aws from "@pulumi/aws";
import type * as pulumi from "@pulumi/pulumi";
import { clusterLabel, resourceName } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import type { Group } from "../../../model/ports";
import type { ChildOptions } from "../../children";
import type { Firewall, NetworkChild } from "../cloud";
import { tagsFor } from "./tags";

export function createFirewall(plan: Plan, vpcId: pulumi.Input<string>, child: ChildOptions<NetworkChild>): Firewall {
  const rules: pulumi.CustomResource[] = [];
  const createGroup = (group: Group): pulumi.Output<string> => {
    const name = resourceName(plan, group);
    const { id } = new aws.ec2.SecurityGroup(
      name,
      // The name does not start with the cluster's, because AWS refuses one that starts with "sg-".
      { vpcId, name: `${group}.${clusterLabel(plan)}`, description: `shiftyard ${group}`, tags: tagsFor(plan, name) },
      child("securityGroup"),
    );
    const out = `${name}-out`;
    const anywhere = { securityGroupId: id, ipProtocol: "-1", cidrIpv4: "0.0.0.0/0", tags: tagsFor(plan, out) };
    rules.push(new aws.vpc.SecurityGroupEgressRule(out, anywhere, child("firewallRule")));
    return id;
  };
  const groups = { bastion: createGroup("bastion"), nodes: createGroup("nodes") };

  for (const { to, from, port, protocol = "tcp", ...rule } of plan.firewall) {
    const name = resourceName(plan, rule.name);
    const args: aws.vpc.SecurityGroupIngressRuleArgs = {
      securityGroupId: groups[to],
      ...(port === undefined ? { ipProtocol: "-1" } : { ipProtocol: protocol, fromPort: port, toPort: port }),
      ...("group" in from ? { referencedSecurityGroupId: groups[from.group] } : { cidrIpv4: from.cidr }),
      tags: tagsFor(plan, name),
    };
    rules.push(new aws.vpc.SecurityGroupIngressRule(name, args, child("firewallRule")));
  }
  return { groups, rules };
}
