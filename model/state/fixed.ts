// What an existing cluster cannot change. The keys come from the schema's tag `fixed`.
import { CLOUD_NAMES } from "../clouds";
import { describeSetting, fixedKeys } from "../config/describe";
import type { FixedTag } from "../config/fixed";
import { valueAt } from "../config/paths";
import type { Config } from "../config/schema";
import type { Role } from "../names";
import { nestedOf } from "../nested/settings";
import { openshift3Of } from "../openshift3/settings";
import { machinesOf, type Plan } from "../plan";
import { problem, type Problem } from "../problems";
import { checksumOf, FREE, resolvedValues, UNSET, type FixedSettings, type RecordedValues } from "./fixed-values";
import { migrateIdentity } from "./migrate";

/** The digest of an install has the installer's inputs in this order of their blocks, and then the cloud's. */
const DIGEST_ORDER = ["mirror", "nodes", "network", "install", "nfs"];

/** What the first update records, for any kind of stack. `zones` are those that the cloud has resolved. */
export function fixedAtCreate(config: Config, plan: Plan, zones: string[]): FixedSettings {
  const is3 = config.version.major === 3;
  const paths = pathsWith(config, ({ fixed, partOf }) => fixed === "create" && !partOf);
  return {
    ...recordOf(paths, config, resolvedValues(config, plan)),
    // The resolved zones take the place of the setting, which may be left to the cloud.
    zones: zones.join(", "),
    // The rest are no single key's value.
    "version (its generation)": is3 ? "3.11" : "4 or later",
    "existing network": plan.network.existing ?? UNSET,
    ...(is3 ? { "etcd.count": hasAny(plan, "etcd") } : { nfs: storageOf(plan) }),
    // A nested stack has no NFS volume, whose record would hold the key that encrypts the disks.
    ...(config.kind === "nested" && fixedWithVolume(plan)),
  };
}

/** What a finished install records. `manifests` are the user's own, by file name. */
export function fixedAtInstall(config: Config, plan: Plan, manifests: Record<string, string> = {}): FixedSettings {
  const paths = pathsWith(config, ({ fixed }) => fixed === "install");
  return {
    ...recordOf(paths, config, { ...resolvedValues(config, plan), "install.manifests": checksumOf(manifests) }),
    // 3.11 has no upgrade, and its masters do the work of a pool that was empty at the install.
    ...(config.version.major === 3 && {
      version: plan.release.version,
      "infra.count": hasAny(plan, "infra"),
      "workers.count": hasAny(plan, "worker"),
    }),
  };
}

/** The keys that are recorded with the NFS volume. */
export function fixedWithVolume(plan: Plan): FixedSettings {
  const paths = [...fixedKeys()].filter(([path, { partOf }]) => partOf === "volume" && !isOfAnotherCloud(plan, path));
  return Object.fromEntries(paths.map(([path]) => [path, spell(path, valueAt(plan, path.split(".")))]));
}

export function changesSinceCreate(recorded: FixedSettings, wanted: FixedSettings): Problem[] {
  return changedSettings(migrateIdentity(recorded), wanted, (was) => {
    return `the cluster was made ${was === UNSET ? "without that" : `with ${was}`}. Put that back, or use a new stack.`;
  });
}

export function changesSinceInstall(recorded: FixedSettings, wanted: FixedSettings): Problem[] {
  const inputs = installerKeys();
  // The install did without an input that its record lacks.
  const unset = Object.fromEntries(inputs.map((path) => [path, UNSET]));
  const found = changedSettings({ ...unset, ...recorded, ...grownLists(recorded, wanted) }, wanted, (was, path) =>
    inputs.includes(path)
      ? `it applies at install alone, which had ${orNone(was)}. Put that back.`
      : `the cluster was installed with ${orNone(was)}, and its running machines could not follow. Put that back.`,
  );
  return found.sort((a, b) => a.path.localeCompare(b.path, "en"));
}

/** Those of `fixedAtInstall` that are set and that the install reads, for its digest. */
export function installerInputs(settings: FixedSettings): [string, string][] {
  const inputs = installerKeys();
  const rank = (path: string): number => {
    const index = DIGEST_ORDER.indexOf(topKeyOf(path));
    return index < 0 ? DIGEST_ORDER.length : index;
  };
  return Object.entries(settings)
    .filter(([path, value]) => value !== UNSET && inputs.includes(path))
    .sort(([a], [b]) => rank(a) - rank(b));
}

/** A key that the record lacks is no change, because it was not yet fixed when the record was made. */
export function changedSettings(
  recorded: FixedSettings,
  wanted: FixedSettings,
  because: (was: string, path: string) => string,
): Problem[] {
  return Object.entries(wanted).flatMap(([path, value]) => {
    const was = recorded[path] ?? value;
    return was === value ? [] : [problem(path, `is ${value}, but ${because(was, path)}`)];
  });
}

/** Spells a recorded value for a message. */
export function orNone(value: string): string {
  return value === UNSET ? "none" : value;
}

/** Those of the wanted lists that may grow, and have all their recorded entries. */
function grownLists(recorded: FixedSettings, wanted: FixedSettings): FixedSettings {
  const tags = fixedKeys();
  const keepsAll = (path: string, list: string): boolean =>
    recorded[path]?.split(", ").every((entry) => list.split(", ").includes(entry)) ?? false;
  return Object.fromEntries(
    Object.entries(wanted).filter(([path, list]) => tags.get(path)?.grows && keepsAll(path, list)),
  );
}

function installerKeys(): string[] {
  return [...fixedKeys()].filter(([, { fixed, partOf }]) => fixed === "install" && !partOf).map(([path]) => path);
}

/** The fixed keys that match, without those of another cloud or of another kind of stack. */
function pathsWith(config: Config, matches: (tag: FixedTag) => boolean): string[] {
  const applies: Record<string, boolean> = { nested: config.kind === "nested", openshift3: config.version.major === 3 };
  return [...fixedKeys()]
    .filter(([path, tag]) => matches(tag) && !isOfAnotherCloud(config, path) && (applies[topKeyOf(path)] ?? true))
    .map(([path]) => path);
}

function recordOf(paths: string[], config: Config, resolved: RecordedValues): FixedSettings {
  const withDefaults = { ...config, nested: nestedOf(config), openshift3: openshift3Of(config) };
  const entries = paths.flatMap((path) => {
    const value = Object.hasOwn(resolved, path) ? resolved[path] : valueAt(withDefaults, path.split("."));
    return value === FREE ? [] : [[path, spell(path, value)] as const];
  });
  return Object.fromEntries(entries);
}

/** For a flag without a default, false means the same as leaving it out. */
function spell(path: string, value: unknown): string {
  const isOff = value === false && describeSetting(path.split("."))?.default === undefined;
  if (value === undefined || value === "" || isOff) return UNSET;
  return typeof value === "string" ? value : JSON.stringify(value);
}

function topKeyOf(path: string): string {
  return path.replace(/\..*/, "");
}

function isOfAnotherCloud({ cloud }: Pick<Config, "cloud">, path: string): boolean {
  return CLOUD_NAMES.some((name) => name !== cloud && name === topKeyOf(path));
}

function hasAny(plan: Plan, role: Role): string {
  return machinesOf(plan, role).length > 0 ? "above 0" : "0";
}

function storageOf({ nfs }: Plan): string {
  if (!nfs.enabled) return "off";
  return nfs.server ? "an existing server" : UNSET;
}
