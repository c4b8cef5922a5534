// The GPUs that Compute Engine offers in us-central1, and what it demands of a machine that has some.
import { ApiError, demand } from "./errors";
import { lastOf, type Resource, type Store } from "./store";

export interface Accelerator {
  acceleratorType: string;
  acceleratorCount: number;
}

export interface WithGpus {
  zone: string;
  guestAccelerators?: Accelerator[];
  scheduling?: { onHostMaintenance?: string };
}

export interface TypeWithGpus extends Resource {
  guestCpus: number;
  accelerators?: { guestAcceleratorType: string; guestAcceleratorCount: number }[];
}

interface Model {
  /** The last letters of the zones that have it. */
  zones: string;
  metric: string;
  /** For a model that N1 takes: each count that can be attached, with the most vCPUs beside it. */
  onN1?: Record<number, number>;
}

export const MODELS: Record<string, Model> = {
  "nvidia-tesla-t4": { zones: "abcf", metric: "NVIDIA_T4_GPUS", onN1: { 1: 48, 2: 48, 4: 96 } },
  "nvidia-tesla-p4": { zones: "ac", metric: "NVIDIA_P4_GPUS", onN1: { 1: 24, 2: 48, 4: 96 } },
  "nvidia-tesla-v100": { zones: "abcf", metric: "NVIDIA_V100_GPUS", onN1: { 1: 12, 2: 24, 4: 48, 8: 96 } },
  "nvidia-tesla-a100": { zones: "abcf", metric: "NVIDIA_A100_GPUS" },
  "nvidia-l4": { zones: "abc", metric: "NVIDIA_L4_GPUS" },
};

/** Each has its name, vCPUs, GB of memory, model and number of GPUs. */
export const GPU_TYPES = [
  ["a2-highgpu-1g", 12, 85, "nvidia-tesla-a100", 1],
  ["a2-highgpu-2g", 24, 170, "nvidia-tesla-a100", 2],
  ["g2-standard-4", 4, 16, "nvidia-l4", 1],
  ["g2-standard-8", 8, 32, "nvidia-l4", 1],
  ["g2-standard-24", 24, 96, "nvidia-l4", 2],
] as const;

/** Refuses GPUs that a machine of this type cannot have, and attaches those that the type brings. */
export function admitGpus(instance: WithGpus, type: TypeWithGpus, store: Store): void {
  const field = "resource.guestAccelerators";
  const own = type.accelerators?.map(({ guestAcceleratorType, guestAcceleratorCount }) => ({
    acceleratorType: guestAcceleratorType,
    acceleratorCount: guestAcceleratorCount,
  }));
  const [card, ...more] = instance.guestAccelerators?.length ? instance.guestAccelerators : (own ?? []);
  if (!card) return;
  if (more.length > 0) throw new ApiError(413, "fieldSizeTooLarge", `Value for field '${field}' is too large`);
  const { name, selfLink } = store.get(`${instance.zone}/acceleratorTypes/${lastOf(card.acceleratorType)}`);
  const count = card.acceleratorCount;
  const fits = own
    ? own[0]?.acceleratorType === name && own[0].acceleratorCount === count
    : type.name.startsWith("n1-") && type.guestCpus <= (MODELS[name]?.onN1?.[count] ?? 0);
  demand(fits, field, `[${type.name}, ${count} ${name}] features are not compatible for creating instance`);
  demand(
    instance.scheduling?.onHostMaintenance === "TERMINATE",
    "resource.scheduling",
    "Instances with guest accelerators do not support live migration",
  );
  instance.guestAccelerators = [{ acceleratorType: selfLink, acceleratorCount: count }];
}
