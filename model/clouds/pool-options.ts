// What the clouds' rules for a pool's options share.
import type { CommonConfig } from "../config/common";
import { pathText } from "../config/paths";
import type { PathIn, RuleFor } from "../config/rule";
import { OPTIONAL_KEYS, type MachineOptions, type OptionKey } from "../plan/machine-options";
import { problem, type Problem } from "../problems";

/** Returns the keys of a pool whose edits reach only new machines. */
export type NewMachineKeys<C> = (config: C, pool: Partial<MachineOptions>) => OptionKey[];

export interface PoolSettings extends MachineOptions {
  size?: string;
  /** The path of the pool's block. */
  path: string;
}

/** A rule for the masters, one for the workers and one for the named pools. `reads` is what else `check` reads. */
export function forEachPool<C extends CommonConfig>(
  reads: PathIn<C>[],
  check: (pool: PoolSettings, config: C) => Iterable<Problem>,
): RuleFor<C, PathIn<C> | PathIn<CommonConfig>>[] {
  return (["masters", "workers", "pools"] as const).map((block) => ({
    reads: [block, "version", ...reads],
    *check(config): Iterable<Problem> {
      for (const pool of poolsIn(config, block)) {
        yield* config.version.major === 3 ? [] : check(pool, config);
      }
    },
  }));
}

/** Refuses the options that a cloud lacks, each with its sentence from `lacking`, and all of them on 3.11. */
export function optionsExist(lacking: Partial<Record<OptionKey, string>>): RuleFor<CommonConfig>[] {
  return (["masters", "workers", "pools"] as const).map((block) => ({
    reads: [block, "version"],
    *check(config): Iterable<Problem> {
      const is3 = config.version.major === 3;
      // 3.11 refuses the named pools as a whole.
      for (const pool of is3 && block === "pools" ? [] : poolsIn(config, block)) {
        for (const key of OPTIONAL_KEYS.filter((one) => pool[one] !== undefined)) {
          const message = is3 ? "does not apply to 3.11. Remove it." : lacking[key];
          if (message) yield problem(`${pool.path}.${key}`, message);
        }
      }
    },
  }));
}

function poolsIn(config: CommonConfig, block: "masters" | "workers" | "pools"): PoolSettings[] {
  if (block !== "pools") return [{ ...config[block], path: block }];
  return Object.entries(config.pools).map(([name, pool]) => ({ ...pool, path: pathText(["pools", name]) }));
}
