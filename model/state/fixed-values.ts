// The values under which fixed keys are recorded. Existing clusters have these spellings, so they cannot change.
import { profileOf } from "../clouds";
import type { Config } from "../config/schema";
import { digest } from "../digest";
import { suffixesOf } from "../openshift3/names";
import { versionsOf } from "../openshift3/release";
import type { Plan } from "../plan";

/** Values that were recorded, by the setting that gave each. */
export type FixedSettings = Record<string, string>;

export const UNSET = "not set";

/** A key whose value is `FREE` is not fixed in this kind of stack. */
export const FREE = Symbol("free");

export type RecordedValues = Record<string, string | number | undefined | typeof FREE>;

/** The values of those fixed keys that have a default outside the schema, or are fixed only in part. */
export function resolvedValues(config: Config, plan: Plan): RecordedValues {
  const { mirror, nodes, bastion, install } = config;
  const { tang = [], threshold } = nodes.luks ?? {};
  const is3 = config.version.major === 3;
  const suffixes = suffixesOf(config);
  return {
    "masters.count": is3 ? FREE : config.masters.count,
    "bastion.count": bastion.count > 1 ? bastion.count : undefined,
    // OpenShift 4 records this key together with `nfs.server`.
    "nfs.enabled": is3 ? String(config.nfs.enabled) : FREE,
    "network.machineCidr": plan.network.machineCidr,
    "network.dhcp": plan.services.dhcp ? "bastion" : "cloud",
    "dns.servers": plan.dns.inside === "existing" ? "a list of servers" : undefined,
    "dns.privateSuffix": is3 ? suffixes.private || "none" : FREE,
    "dns.publicSuffix": is3 ? suffixes.public || "none" : FREE,
    "loadBalancer.address": plan.dns.outside === "wildcard" ? plan.loadBalancer : FREE,
    "mirror.releaseRepository": mirror.releaseRepository === mirror.repository ? undefined : mirror.releaseRepository,
    "nodes.luks.tang": tang.map(({ url, thumbprint }) => `${url} (${thumbprint})`).join(", "),
    "nodes.luks.threshold": threshold === 1 ? undefined : threshold,
    "install.overrides": checksumOf(install.overrides ?? {}),
    "nested.appsDomain": plan.names.apps,
    "openshift3.type": versionsOf(config).type,
    ...profileOf(config).fixedValues?.(config),
  };
}

/** Stands for content that is too long to record, and may be secret. */
export function checksumOf(content: object): string | undefined {
  if (Object.keys(content).length === 0) return undefined;
  return `content with the checksum ${digest(sorted(content)).slice(0, 12)}`;
}

/** Sorts the keys at every level, so that their order does not change a checksum. */
function sorted(data: unknown): unknown {
  if (typeof data !== "object" || data === null) return data;
  const entries = Object.entries(data).map(([key, value]): [string, unknown] => [key, sorted(value)]);
  return entries.sort(([a], [b]) => (a < b ? -1 : 1));
}
