// What a pool's settings give each of its machines, beside a size and a place.

export interface MachineOptions {
  diskGb: number;
  /** The root disk's type. Without it, the cloud's folder picks one. */
  diskType?: string;
  diskIops?: number;
  /** The machine joins these groups beside the cluster's own. */
  securityGroups?: string[];
  networkTags?: string[];
  instanceProfile?: string;
  serviceAccount?: string;
  /** These GPUs are attached to a machine whose type brings none. */
  accelerators?: { type: string; count: number };
}

export type OptionKey = keyof MachineOptions;

/** The options that have no default, and that only a full cluster of OpenShift 4 takes. */
export const OPTIONAL_KEYS = [
  "diskType",
  "diskIops",
  "securityGroups",
  "networkTags",
  "instanceProfile",
  "serviceAccount",
  "accelerators",
] as const satisfies OptionKey[];

/** Picks the options that are set from a pool's settings. */
export function machineOptionsOf(pool: MachineOptions): MachineOptions {
  const given = OPTIONAL_KEYS.filter((key) => pool[key] !== undefined).map((key) => [key, pool[key]] as const);
  return { diskGb: pool.diskGb, ...Object.fromEntries(given) };
}

/** The bootstrap node stands in for a master, but runs no application and so needs no GPU. */
export function bootstrapOptionsOf(masters: MachineOptions): MachineOptions {
  return machineOptionsOf({ ...masters, accelerators: undefined });
}
