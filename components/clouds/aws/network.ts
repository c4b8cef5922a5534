import * as aws from "@pulumi/aws";
import { resourceName } from "../../../model/names";
import { entryOf, type Machine, type Plan } from "../../../model/plan";
import type { ChildOptions } from "../../children";
import type { CloudNetwork, NetworkChild, Port } from "../cloud";
import { createFirewall } from "./firewall";
import type { Site } from "./survey";
import { tagsFor } from "./tags";
import { createVpc, type Vpc } from "./vpc";

export function createNetwork(plan: Plan, site: Site, child: ChildOptions<NetworkChild>): CloudNetwork {
  const vpc = site.existing ? existingVpc(site.existing) : createVpc(plan, site.zones, child);
  const firewall = createFirewall(plan, vpc.id, child);

  const createPort = ({
    name: machine,
    role,
    zone,
    address,
  }: Machine): Port & { resource: aws.ec2.NetworkInterface } => {
    const name = resourceName(plan, machine);
    const resource = new aws.ec2.NetworkInterface(
      name,
      {
        subnetId: (role === "bastion" ? vpc.publicSubnets : vpc.privateSubnets)[zone] ?? "",
        privateIps: address ? [address] : undefined,
        securityGroups: [firewall.groups[role === "bastion" ? "bastion" : "nodes"]],
        tags: tagsFor(plan, name),
      },
      child("port", { ignoreChanges: ["subnetId", "privateIps"] satisfies (keyof aws.ec2.NetworkInterfaceArgs)[] }),
    );
    return { resource, id: resource.id, mac: resource.macAddress, address: address ?? resource.privateIp };
  };
  const ports = Object.fromEntries(plan.machines.map((machine) => [machine.name, createPort(machine)]));

  const bastionPort = entryOf(ports, "bastion").resource;
  const name = resourceName(plan, "bastion");
  const elastic = new aws.ec2.Eip(
    name,
    { domain: "vpc", networkInterface: bastionPort.id, tags: tagsFor(plan, name) },
    child("publicAddress", { dependsOn: vpc.gateway }),
  );
  const ready = [elastic, ...firewall.rules, ...vpc.connect(bastionPort)];
  return { id: vpc.id, ports, publicAddress: elastic.publicIp, ready };
}

function existingVpc({ vpcId, publicSubnet, privateSubnets }: NonNullable<Site["existing"]>): Vpc {
  return { id: vpcId, publicSubnets: [publicSubnet], privateSubnets, connect: () => [] };
}
