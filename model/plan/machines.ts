// The machines of each pool, with their sizes and places.
import { profileOf } from "../clouds";
import type { Config } from "../config/schema";
import { machineName, NODE_POOLS, type ClusterNames, type Role } from "../names";
import { bootstrapOptionsOf, machineOptionsOf } from "./machine-options";
import { addressIndexOf, workerPools, type WorkerPool } from "./pools";
import type { Machine, Plan } from "./types";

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

export function planMachines(config: Config, names: ClusterNames): Machine[] {
  const { bastion, masters } = config;
  const { etcdDisk } = config.nodes;
  const disks = etcdDisk && [{ ...etcdDisk, purpose: "etcd", type: etcdDisk.type ?? profileOf(config).fastVolumeType }];
  return [
    ...planPool(config, names, "bastion", bastion.count, { size: bastion.size, diskGb: bastion.diskGb }),
    ...planPool(config, names, "bootstrap", 1, { size: masters.size, ...bootstrapOptionsOf(masters) }),
    ...planPool(config, names, "master", masters.count, masters).map((master) => ({ ...master, disks })),
    ...workerPools(config).flatMap((pool) => planWorkers(config, names, pool)),
  ];
}

function planWorkers(config: Config, names: ClusterNames, { name: pool, settings, ...all }: WorkerPool): Machine[] {
  const profile = profileOf(config);
  const own = { ...config, workers: settings };
  const machines = planPool(own, names, "worker", settings.count, settings).map((machine, index) => {
    if (!pool) return machine;
    const name = all.names[index] ?? "";
    const addressIndex = addressIndexOf(profile.workerCapacity(config) ?? 0, config.pools[pool]?.slot ?? 1, index);
    const placed = profile.place(own, "worker", index, { name, addressIndex });
    return { ...machine, name, pool, hostname: `${name}.${names.domain}`, ...placed };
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
