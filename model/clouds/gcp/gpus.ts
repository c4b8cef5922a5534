// The GPUs that a machine type brings, and those that an N1 machine can be given.
import type { MachineOptions } from "../../plan/machine-options";
import { parseMachineType } from "./machine-types";

export type Gpus = NonNullable<MachineOptions["accelerators"]>;

/** For each model, the counts that a machine can have, each with the most vCPUs that may go with it. */
const MOST_VCPUS = new Map<string, Record<number, number>>([
  ["nvidia-tesla-t4", { 1: 48, 2: 48, 4: 96 }],
  ["nvidia-tesla-p4", { 1: 24, 2: 48, 4: 96 }],
  ["nvidia-tesla-p100", { 1: 16, 2: 32, 4: 96 }],
  ["nvidia-tesla-v100", { 1: 12, 2: 24, 4: 48, 8: 96 }],
]);
/** That many vCPUs may have this much memory each. */
const MOST_GB_PER_VCPU = 6.5;

/** Three of the models also come with the licence of a virtual workstation. */
export const ATTACHABLE = [...MOST_VCPUS.keys()].flatMap((type) => (/v100/.test(type) ? type : [type, `${type}-vws`]));

/** By the start of the machine type's name. */
const BUILT_IN = Object.entries({
  "a2-highgpu": "nvidia-tesla-a100",
  "a2-megagpu": "nvidia-tesla-a100",
  "a2-ultragpu": "nvidia-a100-80gb",
  "a3-highgpu": "nvidia-h100-80gb",
  "a3-edgegpu": "nvidia-h100-80gb",
  "a3-megagpu": "nvidia-h100-mega-80gb",
  "a3-ultragpu": "nvidia-h200-141gb",
  "a4-highgpu": "nvidia-b200",
  "a4x-highgpu": "nvidia-gb200",
  g2: "nvidia-l4",
  g4: "nvidia-rtx-pro-6000",
});
/** The names of the G series give only the vCPUs. A type that is not listed has one GPU. */
const GPUS_BY_VCPUS: Record<string, Record<number, number>> = {
  g2: { 24: 2, 48: 4, 96: 8 },
  g4: { 96: 2, 192: 4, 384: 8 },
};

/** Whether a type is of a series whose every machine has GPUs. */
export function bringsGpus(size: string): boolean {
  return /^(a\d|g[2-9])[a-z]?-/.test(size);
}

export function builtInGpusOf(size: string): Gpus | undefined {
  const [, type] = BUILT_IN.find(([start]) => size.startsWith(`${start}-`)) ?? [];
  const { series = "", shape } = parseMachineType(size) ?? {};
  const count = /-(\d+)g(-|$)/.exec(size)?.[1] ?? GPUS_BY_VCPUS[series]?.[shape?.vcpus ?? 0] ?? 1;
  return type === undefined ? undefined : { type, count: Number(count) };
}

/** Names the machine types that bring a model, if any do. */
export function typesWith(model: string): string | undefined {
  return BUILT_IN.find(([, type]) => type === model)?.[0];
}

export function countsOf(model: string): number[] {
  return Object.keys(MOST_VCPUS.get(model.replace(/-vws$/, "")) ?? {}).map(Number);
}

/** Why a machine of this type cannot be given these GPUs, if it cannot. */
export function attachmentObstacle(size: string, { type, count }: Gpus): string | undefined {
  const { series, shape, custom } = parseMachineType(size) ?? {};
  if (series !== "n1") return "only N1 machines take attached GPUs";
  const vcpus = MOST_VCPUS.get(type.replace(/-vws$/, ""))?.[count];
  if (!vcpus || !shape) return undefined;
  const memoryGb = vcpus * MOST_GB_PER_VCPU;
  const fits = shape.vcpus <= vcpus && (!custom || shape.memoryMb <= memoryGb * 1024);
  return fits ? undefined : `a machine with ${count} ${type} has at most ${vcpus} vCPUs and ${memoryGb} GB`;
}

/** The name of a model's quota in a region. Those of the newest models are kept elsewhere, and so match none. */
export function gpuMetricOf({ type }: Gpus): string {
  return `${type.replace("-tesla", "").replaceAll("-", "_").toUpperCase()}_GPUS`;
}
