// The pools' zones, on a cloud whose network is built on a list of zones.
import { CLOUD_NAMES, profileOf } from "../clouds";
import { absent } from "../config/rule";
import type { Config } from "../config/schema";
import { didYouMean } from "../config/values";
import { NODE_POOLS } from "../names";
import { ownZonesOf } from "../plan/zones";
import { problem, show, type Problem } from "../problems";
import type { Rule } from "./rule";

export const poolZonesExist: Rule = {
  reads: ["cloud", "zones", "masters.zones", "workers", "pools", ...CLOUD_NAMES],
  *check(config) {
    const { zoneCount, regions } = profileOf(config);
    if (!zoneCount) return;
    const { zones: all } = config;
    const named = new Set<string>();
    for (const { path, zones } of ownZonesOf(config)) {
      for (const zone of zones) {
        named.add(zone);
        if (all && !all.includes(zone)) {
          const fix = didYouMean(zone, all) || " Add it there.";
          yield problem(`${path}.zones`, `has ${show(zone)}, which is not among zones.${fix}`);
        } else if (!all && !regions?.of(zone)) {
          yield problem(`${path}.zones`, `has ${show(zone)}, which is not a zone's name.`);
        } else if (!all && named.size > zoneCount(config)) {
          const fix = "List them all in zones, or give each an existing subnet.";
          yield problem(`${path}.zones`, `makes ${named.size} zones, but the cluster has ${zoneCount(config)}. ${fix}`);
        }
      }
    }
  },
};

/** The machines of 3.11 have no remembered places, and take the zones' subnets in turn. */
export function withoutPoolZones(config: Config): Rule[] {
  const { zoneCount, title } = profileOf(config);
  const message = `does not apply to 3.11 on ${title}. Remove it.`;
  return zoneCount ? NODE_POOLS.map((pool) => absent(`${pool}.zones`, message)) : [];
}

/** `providerSettings` are the stack file's keys with their namespaces. Without a region there, the first zone gives it. */
export function* foreignZones(config: Config, providerSettings: Record<string, unknown>): Iterable<Problem> {
  const { regions } = profileOf(config);
  if (!regions) return;
  const lists = [{ path: "zones", zones: config.zones ?? [] }];
  lists.push(...(config.zones ? [] : ownZonesOf(config).map(({ path, zones }) => ({ path: `${path}.zones`, zones }))));
  const [first = ""] = lists.flatMap(({ zones }) => zones);
  const given = providerSettings[regions.key];
  const [region, source] = typeof given === "string" ? [given, regions.key] : [regions.of(first), `${first}'s region`];
  for (const { path, zones } of lists) {
    const foreign = zones.find((zone) => regions.of(zone) !== region);
    if (foreign) yield problem(path, `has ${foreign}, but ${source} is ${show(region)}. A cluster lies in one region.`);
  }
}
