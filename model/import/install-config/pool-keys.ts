// How a key of a machine pool is carried. A pool's own key beats the same key in defaultMachinePlatform.
import { isDeepStrictEqual } from "node:util";
import type { Draft } from "../draft";
import { carry, type Carried, type Mapping } from "../system";
import { NO_SETTING, type Platform } from "./shared";

export type Pool = "masters" | "workers";

export const POOL_KEYS: Record<Pool, string> = { masters: "controlPlane", workers: "compute" };
export const POOLS: Pool[] = ["masters", "workers"];

/** The name of the variable that gave a pool its value, if any did. */
type Winner = (draft: Draft, pool: Pool) => string | undefined;

/** Something that a pool, or the default of all pools, may say about its machines. */
export interface MachineKey {
  /** Its names, the newest first. */
  names: string[];
  /** Its name in the platform's own block, before there was defaultMachinePlatform. */
  formerly?: string;
  /** `pools` are those that the variable speaks for. */
  mapping: (winner: Winner, pools: Pool[]) => Mapping;
}

export function winnerOf(platform: Platform, { names, formerly }: Omit<MachineKey, "mapping">): Winner {
  return (draft, pool) => {
    const blocks = [`${POOL_KEYS[pool]}.platform.${platform}`, `platform.${platform}.defaultMachinePlatform`];
    const candidates = blocks.flatMap((block) => names.map((name) => `${block}.${name}`));
    if (formerly) candidates.push(`platform.${platform}.${formerly}`);
    return candidates.find((name) => draft.value(name) !== undefined);
  };
}

export function winnersText(draft: Draft, winner: Winner, pools: Pool[]): string {
  return pools.map((pool) => `For the ${pool}, ${winner(draft, pool)} wins.`).join(" ");
}

/** For a setting that each pool has. `obstacle` says why a pool cannot take it. */
export function ofEachPool(
  key: string,
  obstacle?: (draft: Draft, pool: Pool) => string | undefined,
): MachineKey["mapping"] {
  return (winner, pools) => ({
    to: pools.map((pool) => `${pool}.${key}`).join(", "),
    carry(draft, name): string | undefined {
      const takers = pools.filter((pool) => winner(draft, pool) === name);
      if (takers.length === 0) return winnersText(draft, winner, pools);
      const obstacles = takers.map((pool) => obstacle?.(draft, pool));
      for (const [index, pool] of takers.entries()) {
        if (!obstacles[index]) draft.set(`${pool}.${key}`, draft.raw(name));
      }
      return obstacles.find(Boolean);
    },
  });
}

/** For a setting that all machines share. It takes the masters' value, even where that is the default. */
export function ofAllPools(mapping: Carried): MachineKey["mapping"] {
  return (winner) => ({
    to: mapping.to,
    carry(draft, name): string | undefined {
      const [masters, workers] = POOLS.map((pool) => winner(draft, pool));
      const isAs = (other?: string): boolean =>
        other !== undefined && isDeepStrictEqual(draft.list(other), draft.list(name));
      if (!masters) return `All machines share ${mapping.to}, and the masters had the default.`;
      if (!isAs(masters)) return `All machines share ${mapping.to}, and the masters' ${masters} wins.`;
      const remarks = [carry(mapping, draft, name), isAs(workers) ? undefined : "The workers now have it too."];
      return remarks.filter(Boolean).join(" ") || undefined;
    },
  });
}

export function unused(names: string): MachineKey {
  return { names: names.split(/\s+/), mapping: () => NO_SETTING };
}

export function leftOut(name: string, why: string): MachineKey {
  return { names: [name], mapping: () => ({ why }) };
}
