// The pools of workers: the one in `workers`, and the named ones.
import type { CommonConfig } from "../config/common";
import { SLOT_MACHINES } from "../config/machine-settings";

type PoolSettings = Pick<CommonConfig, "workers" | "pools">;

export interface WorkerPool {
  /** The pool in `workers` has no name. */
  name?: string;
  /** The path of the pool's settings. */
  path: string;
  settings: CommonConfig["workers"];
  /** The machines' names, including those that `without` leaves out. */
  names: string[];
}

export function workerPools({ workers, pools }: PoolSettings): WorkerPool[] {
  const pool = (settings: CommonConfig["workers"], name?: string): WorkerPool => ({
    name,
    settings,
    path: name ? `pools.${name}` : "workers",
    names: Array.from({ length: settings.count }, (_, index) => `${name ?? "worker"}-${index}`),
  });
  const named = Object.entries(pools).sort(([, a], [, b]) => a.slot - b.slot);
  return [pool(workers), ...named.map(([name, settings]) => pool(settings, name))];
}

export function workerNames(config: PoolSettings): string[] {
  return workerPools(config).flatMap(({ names, settings }) => names.filter((name) => !settings.without.includes(name)));
}

/**
 * The index of the worker whose address a named pool's machine takes. The workers count up from the start of the
 * network's `room`, and the slots down from its end, so neither moves the other.
 */
export function addressIndexOf(room: number, slot: number, index: number): number {
  return room - 1 - (slot - 1) * SLOT_MACHINES - index;
}

/** Whether the routers, which tolerate no taint, stay off a pool. */
export function repelsPods(taints: string[] = []): boolean {
  return taints.some((taint) => !taint.endsWith(":PreferNoSchedule"));
}
