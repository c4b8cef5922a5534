// The zones that a pool's machines may go to, and which of them is next.
import { profileOf } from "../clouds";
import type { Placement } from "../clouds/profile";
import type { Config } from "../config/schema";
import type { History } from "./layout";
import { allPools } from "./pools";

export type Zone = Pick<Placement, "zone" | "zoneName">;

/** The pools of OpenShift 4 that have zones of their own. */
export function ownZonesOf(config: Config): { path: string; zones: string[] }[] {
  return allPools(config).flatMap(({ path, settings: { zones } }) => (zones ? { path, zones } : []));
}

/** Until the cloud is asked, the zones that the pools name stand for those that it would pick. */
export function zoneNamesOf(config: Config, history: History): string[] {
  return config.zones ?? history.zones ?? [...new Set(ownZonesOf(config).flatMap(({ zones }) => zones))].sort();
}

/** `names` are the cluster's zones, and `own` the pool's. A zone that is listed twice takes twice the machines. */
export function zonesFor(config: Config, names: string[], own?: string[]): Zone[] {
  const count = profileOf(config).zoneCount?.(config);
  if (count === undefined) return (own ?? config.zones ?? [undefined]).map((zoneName) => ({ zone: 0, zoneName }));
  const all = Array.from({ length: count }, (_, zone) => ({ zone }));
  const named = all.filter(({ zone }) => own?.includes(names[zone] ?? ""));
  return named.length > 0 ? named : all;
}

export function isSameZone(a: Zone, b: Zone): boolean {
  return a.zone === b.zone && a.zoneName === b.zoneName;
}

/** Counts machines by their zones. */
export class Spread {
  private readonly counts = new Map<string, number>();

  add(zone: Zone): void {
    this.counts.set(keyOf(zone), this.of(zone) + 1);
  }

  of(zone: Zone): number {
    return this.counts.get(keyOf(zone)) ?? 0;
  }
}

/** Sorts the zones with the pool's emptiest first. Among those, the lowest `tieBreak` comes first. */
export function emptiestFirst(zones: Zone[], pool: Spread, tieBreak: (zone: Zone) => number): Zone[] {
  const load = (zone: Zone): number => pool.of(zone) / zones.filter((other) => isSameZone(zone, other)).length;
  return zones.toSorted((a, b) => load(a) - load(b) || tieBreak(a) - tieBreak(b));
}

function keyOf({ zone, zoneName }: Zone): string {
  return `${zone} ${zoneName}`;
}
