// The plan of a nested stack. To the cloud it is a bastion alone, which is called the host and runs the one node.
import { addressAt } from "../cidr";
import type { Config } from "../config/schema";
import { clusterNames, machineName } from "../names";
import { bastionOf, planCluster, type Machine, type Plan } from "../plan";
import { PORTS } from "../plan/ports";
import { nestedOf, type NestedSettings } from "./settings";

const cidr = "192.168.126.0/24";

/** The host's own network for the guest, with the addresses that crc-org/snc uses. Its MTU is that of GCP's. */
export const GUEST_NETWORK = { name: "shiftyard", cidr, gateway: addressAt(cidr, 1), mtu: 1460 };

export const GUEST = {
  name: machineName("master", 0),
  address: addressAt(cidr, 11),
  mac: "52:54:00:ee:42:e1",
  disk: "/var/lib/libvirt/images/shiftyard.qcow2",
  iso: "/var/lib/libvirt/images/shiftyard.iso",
};

export interface NestedPlan extends Plan {
  nested: Pick<NestedSettings, "releaseImage"> & {
    guest: Machine & NestedSettings["guest"];
    /** These names lead to the guest, beside the applications' names. */
    hostnames: string[];
  };
}

export function appsDomainOf(config: Pick<Config, "name" | "baseDomain" | "nested">): string {
  return config.nested?.appsDomain ?? `apps-${config.name}.${config.baseDomain}`;
}

export function planNested(config: Config): NestedPlan {
  const { host, guest, releaseImage } = nestedOf(config);
  const { size, diskGb, image, spot, lifetimeHours } = host;
  const plan = planCluster(config);
  const names = clusterNames(plan.name, plan.baseDomain, appsDomainOf(config));
  const named = (name: string): Pick<Machine, "name" | "hostname"> => ({ name, hostname: `${name}.${names.domain}` });
  const node = { ...named(GUEST.name), role: "master", zone: 0, address: GUEST.address, size: "", ...guest } as const;
  return {
    ...plan,
    names,
    bastionImage: image,
    machines: [{ ...bastionOf(plan), ...named("host"), size, diskGb, hypervisor: { spot, lifetimeHours, guest } }],
    services: { balancer: false, dns: false, dhcp: false, firewall: false },
    firewall: plan.firewall.filter(({ from, port }) => "cidr" in from && port === PORTS.ssh),
    listeners: [],
    records: [],
    nested: { guest: node, releaseImage, hostnames: [node.hostname, names.domain, names.api, names.apiInt] },
  };
}
