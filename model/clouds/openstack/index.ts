import type { CloudProfile } from "..";
import { flatAddress, flatWorkerCapacity, type Role } from "../../plan/addresses";
import { machineCidrOf, type Config } from "../../config/schema";
import { machineName, POOL_OF } from "../../names";
import { dhcpOf, hasFloatingIp, hasSecurityGroups } from "./options";
import { openstackRules } from "./rules";

function zonesOf(config: Config, role: Role): string[] {
  const { zones = [], bastion } = config;
  if (role === "bastion") return bastion.zone ? [bastion.zone] : zones;
  return config[POOL_OF[role]]?.zones ?? zones;
}

export const openstack: CloudProfile = {
  rules: openstackRules,
  defaultSize: (_, role) => (role === "bastion" ? "m1.medium" : "m1.xlarge"),
  // Octavia's own machines take any free address there.
  balancerSources: (config) => [machineCidrOf(config)],
  existingNetwork: (config) => config.openstack.network,
  subnets: () => [],
  room: (config) => (config.openstack.network ? undefined : flatWorkerCapacity(machineCidrOf(config))),
  place(config, role, index, own) {
    const zones = zonesOf(config, role);
    const address = config.openstack.network
      ? (config.network.addresses[own?.name ?? machineName(role, index)] ?? null)
      : flatAddress(machineCidrOf(config), role, own?.seat ?? index);
    return { zone: 0, zoneName: zones[index % zones.length], address };
  },
  provides: (config) => ({ dns: false, dhcp: dhcpOf(config) === "cloud", firewall: hasSecurityGroups(config) }),
  exposes: hasFloatingIp,
  noProxy: ["169.254.169.254"],
};
