// The region's quotas of vCPUs, GPUs and disk space, and the project's of GPUs, which it reports and enforces.
import type { MachineType } from "./catalogue";
import type { Disk } from "./disks";
import { ApiError } from "./errors";
import { MODELS } from "./gpus";
import type { Instance } from "./instances";
import { lastOf, type Store } from "./store";

export const LIMITS: Record<string, number> = {
  CPUS: 2400,
  N2_CPUS: 3000,
  N2D_CPUS: 3000,
  T2A_CPUS: 96,
  SSD_TOTAL_GB: 40_960,
  DISKS_TOTAL_GB: 102_400,
  ...Object.fromEntries(Object.values(MODELS).map(({ metric }) => [metric, 8])),
  GPUS_ALL_REGIONS: 16,
};

const DISK_METRICS: Record<string, string> = {
  standard: "DISKS_TOTAL_GB",
  balanced: "SSD_TOTAL_GB",
  ssd: "SSD_TOTAL_GB",
};

type Use = { metric?: string; amount: number };

export function vcpusOf({ name, guestCpus }: MachineType): Use {
  const series = name.replace(/-.*/, "").toUpperCase();
  return { metric: ["N1", "E2"].includes(series) ? "CPUS" : `${series}_CPUS`, amount: guestCpus };
}

export function gpusOf({ guestAccelerators = [] }: Instance): Use[] {
  return guestAccelerators.flatMap(({ acceleratorType, acceleratorCount: amount }) =>
    [MODELS[lastOf(acceleratorType)]?.metric, "GPUS_ALL_REGIONS"].map((metric) => ({ metric, amount })),
  );
}

export function spaceOf({ type, sizeGb }: Disk): Use {
  return { metric: DISK_METRICS[lastOf(type).replace(/^pd-/, "")], amount: Number(sizeGb) };
}

export function quotasOf(store: Store): { metric: string; limit: number; usage: number }[] {
  const running = store.all<Instance>("instances").filter(({ status }) => status === "RUNNING");
  const uses = [
    ...running.map(({ machineType }) => vcpusOf(store.get(machineType))),
    ...running.flatMap(gpusOf),
    ...store.all<Disk>("disks").map(spaceOf),
  ];
  return Object.entries(LIMITS).map(([metric, limit]) => {
    return { metric, limit, usage: uses.reduce((total, use) => total + (use.metric === metric ? use.amount : 0), 0) };
  });
}

export function demandRoom(store: Store, { metric, amount }: Use): void {
  const quota = quotasOf(store).find((one) => one.metric === metric);
  if (quota && quota.usage + amount > quota.limit) {
    throw new ApiError(403, "quotaExceeded", `Quota '${metric}' exceeded. Limit: ${quota.limit}`);
  }
}
