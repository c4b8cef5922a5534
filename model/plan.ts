// The planned cluster: every fact that components and rendered files need, derived once, as plain data.
import { placeOf, zoneOf, zoneSubnets, type Role, type ZoneSubnets } from "./addresses";
import type { Cidr } from "./cidr";
import { CLOUDS } from "./clouds";
import { machineCidrOf, type Config } from "./config/schema";
import { clusterNames, machineName, type ClusterNames } from "./names";
import { firewallRules, SERVICES, type FirewallRule, type Service } from "./ports";
import { downloadsOf, type Downloads, type Release } from "./release";

export interface Machine {
  name: string;
  role: Role;
  /** Its full name, which is also its name as a Kubernetes node. */
  hostname: string;
  /** An index into the cluster's zones. */
  zone: number;
  /** Null in an existing network, where the cloud picks it. */
  address: string | null;
  size: string;
  diskGb: number;
}

export interface Listener extends Service {
  /** Names of machines. */
  members: string[];
}

export interface DnsRecord {
  name: string;
  machine: string;
  /** Whether the machine's address also resolves back to this name. */
  reverse: boolean;
  /** Whether people outside use it, at the bastion's public address. */
  public: boolean;
}

export type JumpHost = Omit<NonNullable<Config["ssh"]["jumpHost"]>, "privateKey">;

type Carried = "cloud" | "name" | "baseDomain" | "architecture" | "adminCidrs" | "zones" | "tags" | "coreosImage";

/** It holds no secret. */
export interface Plan extends Pick<Config, Carried | "trustBundle" | "reinstall" | "dns" | "timeouts" | "aws"> {
  names: ClusterNames;
  release: Release;
  downloads: Downloads;
  bastionImage: string;
  network: {
    machineCidr: Cidr;
    podCidr: Cidr;
    hostPrefix: number;
    serviceCidr: Cidr;
    existing?: string;
    /** One entry per zone, or none in an existing network. */
    subnets: ZoneSubnets[];
  };
  machines: Machine[];
  mastersSchedulable: boolean;
  listeners: Listener[];
  firewall: FirewallRule[];
  records: DnsRecord[];
  nfs: Config["nfs"] & { type: string };
  /** Empty without a proxy. */
  noProxy: string[];
  ssh: { authorizedKeys: string[]; jumpHost?: JumpHost };
}

/** Each machine's address, by the machine's name. */
export type Addresses = Record<string, string>;

export function planCluster(config: Config): Plan {
  const { cloud, name, baseDomain, architecture, adminCidrs, zones, tags, coreosImage } = config;
  const { trustBundle, reinstall, dns, timeouts, aws } = config;
  const names = clusterNames(name, baseDomain);
  const network = planNetwork(config);
  const machines = planMachines(config, network, names);
  // With one master, OpenShift keeps the router there even if there are workers.
  const mastersSchedulable = config.workers.count === 0 || config.masters.count === 1;
  return {
    ...{ cloud, name, baseDomain, architecture, adminCidrs, zones, tags, coreosImage },
    ...{ trustBundle, reinstall, dns, timeouts, aws },
    names,
    release: config.version,
    downloads: downloadsOf(config.version, architecture, config.downloadUrl),
    bastionImage: config.bastion.image,
    network,
    machines,
    mastersSchedulable,
    listeners: planListeners(machines, mastersSchedulable),
    firewall: firewallRules(adminCidrs),
    records: planRecords(machines, names),
    nfs: { ...config.nfs, type: config.nfs.type ?? CLOUDS[cloud].defaultVolumeType },
    noProxy: planNoProxy(config, names),
    ssh: planSsh(config),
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

export function bastionOf(plan: Plan): Machine {
  return entryOf(Object.fromEntries(plan.machines.map((machine) => [machine.name, machine])), "bastion");
}

/** The plan once the bootstrap node is gone. The load balancer's lines for it are the bastion's to drop. */
export function withoutBootstrap(plan: Plan): Plan {
  return {
    ...plan,
    machines: machinesOf(plan, "bastion", "master", "worker"),
    records: plan.records.filter(({ machine }) => machine !== "bootstrap"),
  };
}

function planNetwork(config: Config): Plan["network"] {
  const { podCidr, hostPrefix, serviceCidr } = config.network;
  const machineCidr = machineCidrOf(config);
  const existing = CLOUDS[config.cloud].existingNetwork(config);
  const zones = existing ? 0 : CLOUDS[config.cloud].zoneCount(config);
  const subnets = Array.from({ length: zones }, (_, zone) => zoneSubnets(machineCidr, zones, zone));
  return { machineCidr, podCidr, hostPrefix, serviceCidr, existing, subnets };
}

function planMachines(config: Config, network: Plan["network"], { domain }: ClusterNames): Machine[] {
  const profile = CLOUDS[config.cloud];
  const zones = profile.zoneCount(config);
  const pool = (role: Role, count: number, shape: { size?: string; diskGb: number }): Machine[] =>
    Array.from({ length: count }, (_, index) => ({
      name: machineName(role, index),
      role,
      hostname: `${machineName(role, index)}.${domain}`,
      ...(network.existing
        ? { zone: zoneOf(index, zones), address: null }
        : placeOf(network.machineCidr, zones, role, index)),
      size: shape.size ?? profile.defaultSize(config, role),
      diskGb: shape.diskGb,
    }));
  return [
    ...pool("bastion", 1, config.bastion),
    ...pool("bootstrap", 1, config.masters),
    ...pool("master", config.masters.count, config.masters),
    ...pool("worker", config.workers.count, config.workers),
  ];
}

function planListeners(machines: Machine[], mastersSchedulable: boolean): Listener[] {
  const members: Record<Service["servedBy"], Machine[]> = {
    controlPlane: machinesOf({ machines }, "bootstrap", "master"),
    routers: machinesOf({ machines }, mastersSchedulable ? "master" : "worker"),
  };
  return SERVICES.map((service) => ({ ...service, members: members[service.servedBy].map(({ name }) => name) }));
}

function planRecords(machines: Machine[], names: ClusterNames): DnsRecord[] {
  const balanced = { machine: "bastion", reverse: false };
  return [
    { name: names.api, ...balanced, public: true },
    { name: names.apiInt, ...balanced, public: false },
    { name: `*.${names.apps}`, ...balanced, public: true },
    ...machines.map(({ hostname, name }) => ({ name: hostname, machine: name, reverse: true, public: false })),
  ];
}

function planNoProxy(config: Config, names: ClusterNames): string[] {
  const { proxy, network } = config;
  if (!proxy.http && !proxy.https) return [];
  if (proxy.noProxy.includes("*")) return ["*"];
  const local = ["localhost", "127.0.0.1", ".svc", ".cluster.local"];
  const cluster = [`.${names.domain}`, names.api, names.apiInt, `.${names.apps}`];
  const networks = [machineCidrOf(config), network.podCidr, network.serviceCidr];
  return [...new Set([...local, ...cluster, ...networks, ...CLOUDS[config.cloud].noProxy, ...proxy.noProxy])];
}

function planSsh({ ssh: { authorizedKeys, jumpHost } }: Config): Plan["ssh"] {
  if (!jumpHost) return { authorizedKeys };
  const { host, port, user, hostKey } = jumpHost;
  return { authorizedKeys, jumpHost: { host, port, user, hostKey } };
}
