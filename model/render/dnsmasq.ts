// The bastion's DHCP server. It is dnsmasq, the one server that Debian 12, RHEL 9 and RHEL 10 all have.
import { addressAt, netmaskOf } from "../cidr";
import { entryOf, machinesOf, nodeResolvers, serverOf, type AssignedAddresses, type Plan } from "../plan";

export function renderDnsmasq(plan: Plan, { addresses, macs, gateway }: AssignedAddresses): string {
  const { machineCidr, mtu } = plan.network;
  const lines = [
    "# Written by shiftyard. Changes are overwritten.",
    "port=0",
    "# The network is shared, so it answers the cluster's own machines alone.",
    "dhcp-ignore=tag:!known",
    "# Every address is fixed, so no lease is remembered: an old one would keep a new machine from its address.",
    "leasefile-ro",
    // Two servers that are both authoritative would each refuse the request that takes the other's offer.
    ...(serverOf(plan) === "bastion" ? ["dhcp-authoritative"] : []),
    // A node whose lease runs out loses its address, so a lease outlasts any outage of the bastion.
    `dhcp-range=${addressAt(machineCidr, 0)},static,${netmaskOf(machineCidr)},365d`,
    // Without a value, the option is not sent. Without the line, the bastion would be the router.
    `dhcp-option=option:router${gateway ? `,${gateway}` : ""}`,
    `dhcp-option=option:dns-server,${nodeResolvers(plan, entryOf(addresses, serverOf(plan))).join(",")}`,
    ...(mtu ? [`dhcp-option=option:mtu,${mtu}`] : []),
    ...machinesOf(plan, "bootstrap", "master", "worker").map(
      ({ name }) => `dhcp-host=${entryOf(macs, name)},${entryOf(addresses, name)}`,
    ),
  ];
  return `${lines.join("\n")}\n`;
}
