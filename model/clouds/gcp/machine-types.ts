// What the name of a Compute Engine machine type says about it.
import type { Role } from "../../names";
import type { Capacity } from "../profile";

export interface Shape {
  vcpus: number;
  memoryMb: number;
}

export interface MachineType {
  series: string;
  maker: "Intel" | "AMD" | "Arm";
  /** A custom type is in no zone's list. */
  custom: boolean;
  /** The series differ in memory, so for a predefined type this is the most that it can have. */
  shape?: Shape;
  /** The newest series take no Persistent Disk. */
  hyperdiskOnly: boolean;
}

const MOST_GB_PER_VCPU: Record<string, number> = { highcpu: 2, standard: 4, highmem: 8 };
const SHARED_CORE: Record<string, Shape> = {
  micro: { vcpus: 1, memoryMb: 1024 },
  small: { vcpus: 1, memoryMb: 2048 },
  medium: { vcpus: 1, memoryMb: 4096 },
};

export function parseMachineType(name: string): MachineType | undefined {
  const whole = name.startsWith("custom-") ? `n1-${name}` : name;
  const [, series, generation, kind = "", rest = ""] =
    /^([a-z](\d)[a-z]?)-([a-z]+)((?:-[a-z0-9]+)*)$/.exec(whole) ?? [];
  if (series === undefined) return undefined;
  const [vcpus = NaN, memoryMb = NaN] = rest.split("-").slice(1).map(Number);
  const custom = kind === "custom";
  const shape = SHARED_CORE[kind] ?? {
    vcpus,
    memoryMb: custom ? memoryMb : vcpus * 1024 * (MOST_GB_PER_VCPU[kind] ?? NaN),
  };
  return {
    series,
    maker: /a$|^a4x$/.test(series) ? "Arm" : /d$|^g4$/.test(series) ? "AMD" : "Intel",
    custom,
    shape: Number.isNaN(shape.memoryMb) ? undefined : shape,
    hyperdiskOnly: Number(generation) >= 4 || whole.startsWith("a3-ultragpu-"),
  };
}

/** Why Google offers no nested virtualisation on a type, if it does not. */
export function nestingObstacle({ series, maker }: MachineType): string | undefined {
  if (maker !== "Intel") return `has an ${maker} processor`;
  if (/^[mx]/.test(series)) return "is memory-optimised";
  return ["e2", "f1", "g1"].includes(series) ? `is of the ${series.toUpperCase()} series` : undefined;
}

/** The SSD that a machine of this type can take. */
export function diskTypeFor(size: string, persistent: "pd-ssd" | "pd-balanced"): string {
  const type = parseMachineType(size);
  return type?.hyperdiskOnly ? "hyperdisk-balanced" : type?.series === "h3" ? "pd-balanced" : persistent;
}

export function bootDiskTypeOf(machine: { role: Role; size: string; hypervisor?: object; diskType?: string }): string {
  const { role, size, hypervisor, diskType } = machine;
  const holdsEtcd = role === "master" || role === "bootstrap" || hypervisor;
  return diskType ?? diskTypeFor(size, holdsEtcd ? "pd-ssd" : "pd-balanced");
}

/** Only where the name gives the memory exactly. */
export function capacityOf(size: string): Capacity | undefined {
  const { custom, shape } = parseMachineType(size) ?? {};
  const exact = custom || /^(e2|n2d?|n4|c2d?|c3d?|t2[ad]|g2)-(standard|highmem)-/.test(size);
  return exact && shape ? { vcpus: shape.vcpus, memoryGb: shape.memoryMb / 1024 } : undefined;
}
