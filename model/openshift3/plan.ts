// The plan of a 3.11 cluster: the same network and bastion, with other machines, names and ports.
import { addressAt } from "../cidr";
import { profileOf } from "../clouds";
import type { Config } from "../config/schema";
import { LOAD_BALANCER, POOL_OF, type ClusterNames, type Role } from "../names";
import { bastionOf, machinesOf, planCluster, type DnsRecord, type Machine, type Plan } from "../plan";
import { planNoProxy } from "../plan/egress";
import { balancerCidrsOf } from "../plan/ingress";
import { planPool } from "../plan/machines";
import type { Group } from "../plan/ports";
import { suffixesOf, type Suffixes } from "./names";
import { firewallRules, SERVICES } from "./ports";
import { environmentOf, PLAYBOOKS_URL, versionsOf, type Environment, type Versions } from "./release";
import { openshift3Of, type OpenShift3Settings } from "./settings";

/** The groups of openshift-ansible's inventory. */
export type InventoryGroup = "masters" | "etcd" | "nodes";

export interface Host extends Machine {
  group: Group;
  inventoryGroups: InventoryGroup[];
  /** Its name for people, if it has one. */
  publicName?: string;
}

type Carried = "sdn" | "serviceCatalog" | "metrics" | "logging" | "dockerGb" | "etcdGb" | "centosUrl";

export interface OpenShift3Plan extends Plan {
  openshift3: Pick<OpenShift3Settings, Carried> & {
    versions: Versions;
    /** The packages, and the archive, that the playbooks come with. */
    environment: Environment;
    playbooksUrl: string;
    originUrl: string;
    suffixes: Suffixes;
    /** Every machine but the bastion. */
    hosts: Host[];
    /** The machines at which people reach the API and the applications. */
    endpoints: { api: string; apps: string };
    powerOff: boolean;
  };
}

export function planOpenShift3(config: Config): OpenShift3Plan {
  const base = planCluster(config);
  const settings = openshift3Of(config);
  const suffixes = suffixesOf(config);
  const { sdn, serviceCatalog, metrics, logging, dockerGb, etcdGb, centosUrl } = settings;
  const names = namesOf(base.names);
  const versions = versionsOf(config);
  const hosts = planHosts(config, names, suffixes);
  const machines = [bastionOf(base), ...hosts];
  const namesIn = (role: Role): string[] => machinesOf({ machines }, role).map(({ name }) => name);
  const members = { controlPlane: namesIn("master"), routers: namesIn(config.infra?.count ? "infra" : "master") };
  const balancer = base.loadBalancer ? LOAD_BALANCER : config.loadBalancer.enabled ? "bastion" : undefined;
  const endpoints = { api: balancer ?? members.controlPlane[0] ?? "", apps: balancer ?? members.routers[0] ?? "" };
  const services = { ...base.services, balancer: balancer === "bastion" };
  // On AWS an address must resolve back to the private DNS name, which is the node's name.
  const dns = { ...base.dns, reverse: services.dns, publishesAll: base.dns.outside === "rfc2136" };
  return {
    ...base,
    names,
    machines,
    services,
    dns,
    nodeImage: settings.image,
    mastersSchedulable: config.workers.count === 0,
    listeners: SERVICES.map((service) => ({ ...service, members: members[service.servedBy] })),
    firewall: planFirewall(config, services, hosts),
    records: planRecords(names, endpoints, bastionOf(base), hosts, dns.reverse),
    noProxy: planNoProxy(config, names, [addressAt(base.network.serviceCidr, 1)]),
    openshift3: {
      sdn,
      serviceCatalog,
      metrics,
      logging,
      dockerGb,
      etcdGb,
      centosUrl,
      versions,
      suffixes,
      hosts,
      endpoints,
      environment: environmentOf(settings),
      playbooksUrl: `${config.downloadUrl ?? PLAYBOOKS_URL}/openshift-ansible-${versions.playbooks}-1.tar.gz`,
      originUrl: settings.originUrl ?? `${centosUrl}/paas/x86_64/openshift-origin311`,
      powerOff: config.bastion.powerOff,
    },
  };
}

function namesOf({ domain, apps }: ClusterNames): ClusterNames {
  const api = `master.${domain}`;
  return { domain, apps, api, apiInt: `master-int.${domain}`, console: `console.${apps}`, oauth: api };
}

function planHosts(config: Config, names: ClusterNames, suffixes: Suffixes): Host[] {
  const { dockerGb, etcdGb, volumeType } = openshift3Of(config);
  const groups: Record<string, InventoryGroup[]> = {
    master: ["masters", ...(config.etcd?.count ? [] : ["etcd" as const]), "nodes"],
    etcd: ["etcd"],
  };
  return (["master", "etcd", "infra", "worker"] as const).flatMap((role) => {
    const group = POOL_OF[role];
    const inventoryGroups = groups[role] ?? ["nodes" as const];
    const shape = config[group];
    const exposed = profileOf(config).exposes(config, role);
    const disks = [
      ...(inventoryGroups.includes("nodes") ? [{ purpose: "docker", sizeGb: dockerGb, type: volumeType }] : []),
      ...(inventoryGroups.includes("etcd") ? [{ purpose: "etcd", sizeGb: etcdGb, type: volumeType }] : []),
    ];
    return (shape ? planPool(config, names, role, shape.count, shape) : []).map((machine) => ({
      ...machine,
      group,
      inventoryGroups,
      disks,
      exposed,
      hostname: `${machine.name}${suffixes.private}.${names.domain}`,
      publicName: exposed || !suffixes.public ? `${machine.name}${suffixes.public}.${names.domain}` : undefined,
    }));
  });
}

function planRecords(
  names: ClusterNames,
  endpoints: OpenShift3Plan["openshift3"]["endpoints"],
  bastion: Machine,
  hosts: Host[],
  reverse: boolean,
): DnsRecord[] {
  const ofHost = ({ name: machine, hostname, publicName, exposed = false }: Host): DnsRecord[] => {
    const internal = { name: hostname, machine, reverse, public: false };
    const external = { public: exposed, floating: exposed };
    if (publicName === hostname) return [{ ...internal, ...external }];
    return [internal, ...(publicName ? [{ name: publicName, machine, reverse: false, ...external }] : [])];
  };
  return [
    { name: names.api, machine: endpoints.api, reverse: false, public: true },
    { name: names.apiInt, machine: endpoints.api, reverse: false, public: false },
    { name: `*.${names.apps}`, machine: endpoints.apps, reverse: false, public: true },
    { name: bastion.hostname, machine: bastion.name, reverse, public: false },
    ...hosts.flatMap(ofHost),
  ];
}

function planFirewall(config: Config, { balancer, dns }: Plan["services"], hosts: Host[]): Plan["firewall"] {
  const poolsOf = (some: Host[]): Group[] => [...new Set(some.map(({ group }) => group))];
  return firewallRules({
    adminCidrs: config.adminCidrs,
    balancerCidrs: balancerCidrsOf(config),
    balancer,
    dns,
    nfs: config.nfs.enabled,
    pools: poolsOf(hosts),
    nodes: poolsOf(hosts.filter(({ inventoryGroups }) => inventoryGroups.includes("nodes"))),
    exposed: poolsOf(hosts.filter(({ exposed }) => exposed)),
    etcd: config.etcd?.count ? "etcd" : "masters",
    routers: config.infra?.count ? "infra" : "masters",
  });
}
