// The planned cluster: every fact that components and rendered files need, derived once, as plain data.
import type { Role, ZoneSubnets } from "./addresses";
import { addressAt, type Cidr } from "../cidr";
import { CLOUDS } from "../clouds";
import type { OnDestroy } from "../config/machine-settings";
import { machineCidrOf, type Config } from "../config/schema";
import { domainAbove, LOAD_BALANCER, planDns, planRecords, type DnsPlan, type DnsRecord } from "./dns";
import { clusterNames, machineName, NODE_POOLS, POOL_OF, resourceName, type ClusterNames } from "../names";
import { seatOf, workerPools, type WorkerPool } from "./pools";
import { firewallRules, SERVICES, type FirewallRule, type Group, type Service } from "./ports";
import { downloadsOf, type Downloads, type Release } from "../release";
import { routerNodesOf, routersOf } from "./routers";
import { hasOwnNfs, planSite, serverOf, type Site } from "./egress";

/** Stands for addresses that are not known yet. RFC 2544 sets it aside, so no reader takes it for a real network. */
export const SAMPLE_NETWORK = "198.18.0.0/15";

export type DataVolumes = NonNullable<Config["workers"]["dataVolumes"]>;

export interface Machine {
  name: string;
  role: Role;
  /** Set on a worker of a named pool. */
  pool?: string;
  /** Its full name, which is also its name as a Kubernetes node. */
  hostname: string;
  /** An index into the zones that the network is built on. */
  zone: number;
  /** Where one network spans all zones: the zone to ask for, if any. */
  zoneName?: string;
  /** Null where the cloud picks it. */
  address: string | null;
  size: string;
  diskGb: number;
  dataVolumes?: DataVolumes;
  /** The volumes that shiftyard mounts. */
  disks?: { purpose: string; sizeGb: number; type?: string }[];
  /** On 3.11: the firewall's group, and whether it has a public address. */
  group?: Group;
  exposed?: boolean;
  /** Set on a nested stack's host. */
  hypervisor?: { spot: boolean; lifetimeHours?: number; guest: { vcpus: number; memoryMb: number } };
}

export interface Listener extends Service {
  /** Names of machines. */
  members: string[];
}

export type JumpHost = Omit<NonNullable<Config["ssh"]["jumpHost"]>, "privateKey">;

type Carried = "cloud" | "name" | "architecture" | "adminCidrs" | "zones" | "tags" | "coreosImage" | "trustBundle";

type Upkeep = "pools" | "rebuild" | "stopped" | "upgrade";

/** It holds no secret. */
export interface Plan extends Pick<
  Config,
  Carried | Upkeep | "private" | "allow" | "reinstall" | "timeouts" | "aws" | "openstack" | "gcp"
> {
  /** The setting `baseDomain`. */
  givenDomain: string;
  /** The same, but under a wildcard service with an address in front. */
  baseDomain: string;
  names: ClusterNames;
  release: Release;
  downloads: Downloads;
  bastionImage: string;
  /** On 3.11, whose nodes do not run CoreOS. */
  nodeImage?: string;
  defaultVolumeType?: string;
  network: {
    machineCidr: Cidr;
    podCidr: Cidr;
    hostPrefix: number;
    serviceCidr: Cidr;
    existing?: string;
    /** The subnets to make, where each zone needs its own. */
    subnets: ZoneSubnets[];
    resolvers: string[];
    mtu?: number;
    podMtu?: number;
  };
  dns: DnsPlan;
  /** The address of an existing load balancer. */
  loadBalancer?: string;
  /** What the bastion does beside serving Ignition files and NFS. */
  services: { balancer: boolean; dns: boolean; dhcp: boolean; firewall: boolean };
  machines: Machine[];
  mastersSchedulable: boolean;
  listeners: Listener[];
  firewall: FirewallRule[];
  records: DnsRecord[];
  nfs: Config["nfs"];
  backup: { everyHours: number; keep: number };
  /** What becomes of each pool's data volumes, by the path of its settings, and under `backup` of the state volume. */
  onDestroy: Partial<Record<string, OnDestroy>>;
  /** Empty without a proxy. */
  noProxy: string[];
  ssh: { authorizedKeys: string[]; jumpHost?: JumpHost };
  site: Site;
}

/** Each machine's address, by the machine's name. */
export type Addresses = Record<string, string>;

/** What the cloud has picked for the network. */
export interface AssignedAddresses {
  addresses: Addresses;
  /** By machine name. Empty unless the bastion serves DHCP. */
  macs: Record<string, string>;
  gateway?: string;
}

/** `clusterAddress` is where people reach the cluster. Only a domain under a wildcard service depends on it. */
export function planCluster(config: Config, clusterAddress?: string): Plan {
  const { cloud, name, architecture, adminCidrs, zones, tags, coreosImage } = config;
  const { trustBundle, reinstall, timeouts, aws, openstack, gcp } = config;
  const [profile, loadBalancer] = [CLOUDS[cloud], config.loadBalancer.address];
  const baseDomain = domainAbove(config.baseDomain, clusterAddress ?? loadBalancer ?? addressAt(SAMPLE_NETWORK, 1));
  const names = clusterNames(name, baseDomain);
  const network = planNetwork(config);
  const [machines, site] = [planMachines(config, names), planSite(config, names)];
  const provided = profile.provides(config);
  const dns = planDns(config, provided.dns, network.existing !== undefined);
  const services = {
    balancer: !loadBalancer && site.balancer?.kind !== "cloud",
    dns: dns.inside === "bastion",
    dhcp: !provided.dhcp,
    firewall: !provided.firewall,
  };
  const { pools, rebuild, stopped, upgrade } = config;
  const mastersSchedulable = routersOf(config.masters.count, routerNodesOf({ machines, pools }).length).onMasters;
  return {
    ...{ cloud, name, givenDomain: config.baseDomain, baseDomain, architecture, adminCidrs, zones, tags, coreosImage },
    ...{ trustBundle, reinstall, timeouts, aws, openstack, gcp, names, network, dns, loadBalancer, services, machines },
    release: config.version,
    downloads: downloadsOf(config.version, architecture, config.downloadUrl),
    bastionImage: config.bastion.image,
    defaultVolumeType: profile.defaultVolumeType,
    mastersSchedulable,
    listeners: planListeners(machines, mastersSchedulable),
    firewall: planFirewall(config, services, site),
    records: [
      ...planRecords(
        machines,
        names,
        (loadBalancer ?? site.balancer) ? LOAD_BALANCER : "bastion",
        profile.namesBastion,
      ),
      ...(site.squid
        ? [{ name: site.squid.hostname, machine: serverOf({ site }), reverse: false, public: false }]
        : []),
    ],
    nfs: { ...config.nfs, type: config.nfs.type ?? profile.defaultVolumeType },
    noProxy: planNoProxy(config, names),
    ssh: planSsh(config),
    ...{ pools, rebuild, stopped, upgrade, site, private: config.private, allow: config.allow },
    backup: { everyHours: config.backup.everyHours ?? 24, keep: config.backup.keep ?? 7 },
    onDestroy: planOnDestroy(config),
  };
}

export function machinesOf({ machines }: Pick<Plan, "machines">, ...roles: Role[]): Machine[] {
  return machines.filter(({ role }) => roles.includes(role));
}

/** The entry of a machine in a table that the plan has filled. */
export function entryOf<T>(table: Record<string, T>, machine: string): T {
  const entry = table[machine];
  if (entry === undefined) throw new Error(`${machine} is not a machine of this cluster`);
  return entry;
}

/** The first, where there are two. */
export function bastionOf({ machines }: Plan): Machine {
  return entryOf(Object.fromEntries(machines.toReversed().map((machine) => [machine.role, machine])), "bastion");
}

export function groupOf({ role, group }: Pick<Machine, "role" | "group">): Group {
  return group ?? (role === "bastion" ? "bastion" : "nodes");
}

export function groupsOf({ machines, firewall }: Plan): Group[] {
  return [...new Set([...machines.map(groupOf), ...firewall.map(({ to }) => to)])];
}

/** A machine's own volumes, in the order of their slots. Those without an `onDestroy` go with the machine. */
export function volumesOf(
  plan: Plan,
  machine: Machine,
): { name: string; sizeGb: number; type?: string; onDestroy?: OnDestroy }[] {
  const { count = 0, ...blank } = machine.dataVolumes ?? { sizeGb: 0 };
  const data = Array.from({ length: count }, (_, slot) => ({ ...blank, purpose: `data-${slot}` }));
  return [...(machine.disks ?? []), ...data].map(({ purpose, ...volume }) => ({
    ...volume,
    name: resourceName(plan, machine.name, purpose),
  }));
}

/** The path of the block of settings that shapes a machine. */
export function blockOf({ role, pool, hypervisor }: Machine): string {
  return hypervisor ? "nested.host" : pool ? `pools.${pool}` : POOL_OF[role];
}

export function settingOf(machine: Machine, key: "size" | "image"): string {
  return `${blockOf(machine)}.${key}`;
}

/** The machines' addresses, and that of an existing load balancer. */
export function withLoadBalancer<T>({ loadBalancer }: Plan, addresses: Record<string, T>): Record<string, T | string> {
  return { ...addresses, ...(loadBalancer && { [LOAD_BALANCER]: loadBalancer }) };
}

/** What DHCP must hand the nodes, where the cloud has no DNS of its own. `serverAddress` is that of `serverOf`. */
export function nodeResolvers({ dns }: Plan, serverAddress: string): string[] {
  return dns.inside === "bastion" ? [serverAddress] : dns.servers;
}

export function withoutBootstrap(plan: Plan): Plan {
  const stays = (machine: string): boolean => machine !== "bootstrap";
  return {
    ...plan,
    machines: plan.machines.filter(({ name }) => stays(name)),
    records: plan.records.filter(({ machine }) => stays(machine)),
    listeners: plan.listeners.map((listener) => ({ ...listener, members: listener.members.filter(stays) })),
  };
}

/** A pool with no machines counts too, since volumes may be left of it. */
function planOnDestroy(config: Config): Plan["onDestroy"] {
  const named = Object.entries(config.pools).map(([name, pool]) => [`pools.${name}`, pool] as const);
  const pools = [...NODE_POOLS.map((path) => [path, config[path]] as const), ...named];
  return {
    // On 3.11 there are no backups.
    backup: config.version.major === 3 ? "delete" : (config.backup.onDestroy ?? "keep"),
    ...Object.fromEntries(pools.map(([path, pool]) => [path, pool?.dataVolumes?.onDestroy])),
  };
}

function planNetwork(config: Config): Plan["network"] {
  const { podCidr, hostPrefix, serviceCidr, resolvers, mtu, podMtu } = config.network;
  const profile = CLOUDS[config.cloud];
  const [existing, subnets] = [profile.existingNetwork(config), profile.subnets(config)];
  return {
    machineCidr: machineCidrOf(config),
    podCidr,
    hostPrefix,
    serviceCidr,
    existing,
    subnets,
    resolvers,
    mtu,
    podMtu,
  };
}

export function planPool(
  config: Config,
  { domain }: ClusterNames,
  role: Role,
  count: number,
  shape: Partial<Machine> & { diskGb: number },
): Machine[] {
  const profile = CLOUDS[config.cloud];
  return Array.from({ length: count }, (_, index) => ({
    name: machineName(role, index),
    role,
    hostname: `${machineName(role, index)}.${domain}`,
    ...profile.place(config, role, index),
    size: shape.size ?? profile.defaultSize(config, role),
    diskGb: shape.diskGb,
    dataVolumes: shape.dataVolumes,
  }));
}

function planMachines(config: Config, names: ClusterNames): Machine[] {
  const { bastion, masters } = config;
  const { etcdDisk } = config.nodes;
  const disks = etcdDisk && [
    { ...etcdDisk, purpose: "etcd", type: etcdDisk.type ?? CLOUDS[config.cloud].fastVolumeType },
  ];
  return [
    ...planPool(config, names, "bastion", bastion.count, { size: bastion.size, diskGb: bastion.diskGb }),
    ...planPool(config, names, "bootstrap", 1, { size: masters.size, diskGb: masters.diskGb }),
    ...planPool(config, names, "master", masters.count, masters).map((master) => ({ ...master, disks })),
    ...workerPools(config).flatMap((pool) => planWorkers(config, names, pool)),
  ];
}

function planWorkers(config: Config, names: ClusterNames, { name: pool, settings, ...all }: WorkerPool): Machine[] {
  const [profile, own] = [CLOUDS[config.cloud], { ...config, workers: settings }];
  const machines = planPool(own, names, "worker", settings.count, settings).map((machine, index) => {
    if (!pool) return machine;
    const [name = "", seat] = [
      all.names[index],
      seatOf(profile.room(config) ?? 0, config.pools[pool]?.slot ?? 1, index),
    ];
    const placed = profile.place(own, "worker", index, { name, seat });
    return { ...machine, name, pool, hostname: `${name}.${names.domain}`, ...placed };
  });
  return machines.filter(({ name }) => !settings.without.includes(name));
}

/** Where an existing load balancer connects from. */
export function balancerCidrsOf({ loadBalancer: { address, sources } }: Config): Cidr[] | undefined {
  return address ? (sources.length > 0 ? sources : [`${address}/32`]) : undefined;
}

function planFirewall(config: Config, { dns, dhcp }: Plan["services"], site: Site): FirewallRule[] {
  const kind = site.balancer?.kind;
  return firewallRules({
    ...{ adminCidrs: config.adminCidrs, dns, dhcp, rmc: config.openstack.powervc },
    ...{ allow: config.allow, withoutNfs: !hasOwnNfs(config), standby: kind === "keepalived", time: site.servesTime },
    ...{ proxy: site.squid !== undefined, registry: site.mirror?.volumeGb !== undefined },
    balancerCidrs: kind === "cloud" ? CLOUDS[config.cloud].balancerSources(config) : balancerCidrsOf(config),
    exposedNodes: (["master", "worker"] as const).some((role) => CLOUDS[config.cloud].exposes(config, role)),
  });
}

/** A taint moves no running router, and an administrator may put them on a tainted pool. So every worker is probed. */
function planListeners(machines: Machine[], mastersSchedulable: boolean): Listener[] {
  const masters = machinesOf({ machines }, "master");
  const workers = masters.length > 1 ? machinesOf({ machines }, "worker") : [];
  const members: Record<Service["servedBy"], Machine[]> = {
    controlPlane: machinesOf({ machines }, "bootstrap", "master"),
    routers: [...(mastersSchedulable ? masters : []), ...workers],
  };
  return SERVICES.map((service) => ({ ...service, members: members[service.servedBy].map(({ name }) => name) }));
}

export function planNoProxy(config: Config, names: ClusterNames, more: string[] = []): string[] {
  const { proxy, network } = config;
  if (!proxy.http && !proxy.https && !proxy.onBastion) return [];
  if (proxy.noProxy.includes("*")) return ["*"];
  const local = ["localhost", "127.0.0.1", ".svc", ".cluster.local"];
  const cluster = [`.${names.domain}`, names.api, names.apiInt, `.${names.apps}`];
  const networks = [machineCidrOf(config), network.podCidr, network.serviceCidr];
  return [...new Set([...local, ...cluster, ...networks, ...more, ...CLOUDS[config.cloud].noProxy, ...proxy.noProxy])];
}

function planSsh({ ssh: { authorizedKeys, jumpHost } }: Config): Plan["ssh"] {
  if (!jumpHost) return { authorizedKeys };
  const { host, port, user, hostKey } = jumpHost;
  return { authorizedKeys, jumpHost: { host, port, user, hostKey } };
}
