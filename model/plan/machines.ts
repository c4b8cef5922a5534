// The machines of each pool, with their sizes and places.
import { profileOf } from "../clouds";
import type { Config } from "../config/schema";
import { machineName, NODE_POOLS, type ClusterNames, type Role } from "../names";
import type { History } from "./layout";
import { bootstrapOptionsOf, machineOptionsOf } from "./machine-options";
import { placeNodes } from "./placement";
import { workerPools, type WorkerPool } from "./pools";
import { withFirstNetwork, type Subnets } from "./subnets";
import type { Machine, Plan } from "./types";

/** Each machine has its usual place. */
export function planPool(
  config: Config,
  { domain }: ClusterNames,
  role: Role,
  count: number,
  shape: Partial<Machine> & { diskGb: number },
): Machine[] {
  const profile = profileOf(config);
  return Array.from({ length: count }, (_, index) => ({
    name: machineName(role, index),
    role,
    hostname: `${machineName(role, index)}.${domain}`,
    ...profile.place(config, role, index),
    size: shape.size ?? profile.defaultSize(config, role),
    ...machineOptionsOf(shape),
    dataVolumes: shape.dataVolumes,
  }));
}

export function planMachines(config: Config, names: ClusterNames, history: History, network: Subnets): Machine[] {
  const { bastion, masters } = config;
  const { etcdDisk } = config.nodes;
  const disks = etcdDisk && [{ ...etcdDisk, purpose: "etcd", type: etcdDisk.type ?? profileOf(config).fastVolumeType }];
  const first = withFirstNetwork(config, network);
  const places = placeNodes(config, history, network);
  const nodes = [
    ...planPool(first, names, "bootstrap", 1, { size: masters.size, ...bootstrapOptionsOf(masters) }),
    ...planPool(first, names, "master", masters.count, masters).map((master) => ({ ...master, disks })),
    ...workerPools(config).flatMap((pool) => planWorkers(first, names, pool)),
  ];
  return [
    ...planPool(first, names, "bastion", bastion.count, { size: bastion.size, diskGb: bastion.diskGb }),
    ...nodes.map((node) => ({ ...node, ...places[node.name] })),
  ];
}

function planWorkers(config: Config, names: ClusterNames, { name: pool, settings, ...all }: WorkerPool): Machine[] {
  const machines = planPool(config, names, "worker", settings.count, settings).map((machine, index) => {
    const name = all.names[index] ?? "";
    return pool ? { ...machine, name, pool, hostname: `${name}.${names.domain}` } : machine;
  });
  return machines.filter(({ name }) => !settings.without.includes(name));
}

/** A pool with no machines counts too, since volumes may be left of it. */
export function planOnDestroy(config: Config): Plan["onDestroy"] {
  const named = Object.entries(config.pools).map(([name, pool]) => [`pools.${name}`, pool] as const);
  const pools = [...NODE_POOLS.map((path) => [path, config[path]] as const), ...named];
  return {
    // On 3.11 there are no backups.
    backup: config.version.major === 3 ? "delete" : (config.backup.onDestroy ?? "keep"),
    ...Object.fromEntries(pools.map(([path, pool]) => [path, pool?.dataVolumes?.onDestroy])),
  };
}
