import * as openstack from "@pulumi/openstack";
import * as pulumi from "@pulumi/pulumi";
import { hasFloatingIp, hasSecurityGroups } from "../../../model/clouds/openstack-options";
import { resourceName } from "../../../model/names";
import { bastionOf, entryOf, groupOf, nodeResolvers, type Machine, type Plan } from "../../../model/plan";
import type { ChildOptions } from "../../children";
import type { CloudNetwork, Firewall, NetworkChild, Port } from "../cloud";
import { createFirewall } from "./firewall";
import { createSubnet, type MachineSubnet } from "./subnet";
import type { Site } from "./survey";
import { labelled } from "./tags";

type PortArgs = openstack.networking.PortArgs;

const PORT_CREATE_ONLY: (keyof PortArgs)[] = ["networkId", "fixedIps", "macAddress", "binding"];

export function createNetwork(plan: Plan, site: Site, child: ChildOptions<NetworkChild>): CloudNetwork {
  const existing = site.existingSubnet;
  const { networkId, subnetId, routed }: MachineSubnet = existing
    ? { networkId: existing.network_id, subnetId: existing.id, routed: [] }
    : createSubnet(plan, site, child);
  const firewall = hasSecurityGroups(plan) ? createFirewall(plan, child) : undefined;
  const floatingIps: pulumi.CustomResource[] = [];
  const fixed: pulumi.Resource[] = [];

  const createPort = (machine: Machine, resolvers: pulumi.Input<string[]>): Port => {
    const name = resourceName(plan, machine.name);
    const port = new openstack.networking.Port(
      name,
      {
        ...labelled(plan, name),
        ...filtering(plan, machine, firewall),
        networkId,
        fixedIps: [{ subnetId, ipAddress: machine.address ?? undefined }],
        binding: bindingOf(plan),
        extraDhcpOptions: plan.services.dhcp
          ? undefined
          : pulumi.output(resolvers).apply((list) => dhcpOptions(plan, list)),
      },
      // Left to pick an address first, the cloud could take one that another machine is to have.
      child("port", { ignoreChanges: PORT_CREATE_ONLY, dependsOn: machine.address ? [] : [...fixed] }),
    );
    if (machine.address) fixed.push(port);
    const made = { id: port.id, mac: port.macAddress, address: addressOf(port, machine, existing !== undefined) };
    if (!hasFloatingIp(plan, machine.role)) return made;
    const args = {
      pool: site.external?.name ?? "",
      portId: port.id,
      description: name,
      tags: labelled(plan, name).tags,
    };
    const floating = new openstack.networking.FloatingIp(
      name,
      args,
      child("publicAddress", { dependsOn: routed, ignoreChanges: ["pool"] }),
    );
    floatingIps.push(floating);
    return { ...made, publicAddress: floating.address };
  };

  // Each port gets its own resolvers, so the bastion's first boot does not wait for the bastion's DNS.
  const bastion = createPort(
    bastionOf(plan),
    plan.dns.inside === "existing" ? plan.dns.servers : plan.network.resolvers,
  );
  const resolvers = pulumi.output(bastion.address).apply((address) => nodeResolvers(plan, address));
  const nodes = plan.machines.filter(({ role }) => role !== "bastion");
  const fixedFirst = [...nodes.filter(({ address }) => address), ...nodes.filter(({ address }) => !address)];
  const ports = Object.fromEntries(fixedFirst.map((machine) => [machine.name, createPort(machine, resolvers)]));

  return {
    id: networkId,
    ports: { bastion, ...ports },
    gateway: existing?.gateway_ip ?? undefined,
    publicAddress: pulumi.output(bastion.publicAddress ?? bastion.address),
    ready: [...routed, ...(firewall?.rules ?? []), ...floatingIps.slice(0, bastion.publicAddress ? 1 : 0)],
  };
}

function addressOf(port: openstack.networking.Port, { name, address }: Machine, shared: boolean): pulumi.Input<string> {
  if (address && !shared) return address;
  return port.allFixedIps.apply(([actual = ""]) => {
    if (address && actual !== address)
      void pulumi.log.warn(`${name} stays at ${actual}: ${address} is for a new port.`, port);
    return actual;
  });
}

function filtering(plan: Plan, machine: Machine, firewall?: Firewall): Partial<PortArgs> {
  if (firewall) return { securityGroupIds: [entryOf(firewall.groups, groupOf(machine))] };
  // PowerVC has neither setting.
  return plan.openstack.powervc ? {} : { noSecurityGroups: true, portSecurityEnabled: false };
}

function dhcpOptions(
  { network: { mtu } }: Plan,
  resolvers: string[],
): { name: string; value: string; ipVersion: number }[] {
  // One resolver, because dnsmasq and OVN spell a list differently, and Neutron passes it on as it is.
  const options = { "dns-server": resolvers[0], mtu: String(mtu ?? "") };
  return Object.entries(options).flatMap(([name, value]) => (value ? [{ name, value, ipVersion: 4 }] : []));
}

function bindingOf({ openstack: { portType, sriovVfs = 1, sriovCapacity = 0.02 } }: Plan): PortArgs["binding"] {
  if (portType !== "sriov") return undefined;
  return {
    vnicType: "direct",
    profile: JSON.stringify({ capacity: sriovCapacity, vlan_type: "allowed", vnic_required_vfs: sriovVfs }),
  };
}
