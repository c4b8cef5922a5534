// The cluster's records, and who answers for them.
import type { Config } from "./config/schema";
import type { ClusterNames } from "./names";
import type { Machine } from "./plan";

export interface DnsRecord {
  name: string;
  /** A machine's name, or `LOAD_BALANCER`. */
  machine: string;
  /** Whether the machine's address also resolves back to this name. */
  reverse: boolean;
  /** Whether people outside use it, at the cluster's front address. */
  public: boolean;
}

export type Rfc2136 = Omit<NonNullable<Config["dns"]["rfc2136"]>, "keySecret">;

export interface DnsPlan {
  /** Who answers the machines. */
  inside: "cloud" | "bastion" | "existing";
  /** Who publishes records in `publicZone`. A wildcard service needs none. */
  outside: "cloud" | "rfc2136" | "wildcard" | "nobody";
  publicZone?: string;
  rfc2136?: Rfc2136;
  /** The existing servers. */
  servers: string[];
  /** Whether addresses resolve back to names. */
  reverse: boolean;
}

export const TTL_SECONDS = 60;

/** Stands among the machines' addresses for an existing load balancer. */
export const LOAD_BALANCER = "load-balancer";

/** Services that answer for any name with the address that it contains. */
export function isWildcardService(baseDomain: string): boolean {
  return baseDomain === "nip.io" || baseDomain === "sslip.io";
}

/** The domain above the cluster. Under a wildcard service it holds the address at which people reach the cluster. */
export function domainAbove(baseDomain: string, frontAddress: string): string {
  return isWildcardService(baseDomain) ? `${frontAddress}.${baseDomain}` : baseDomain;
}

export function planDns({ dns, baseDomain }: Config, cloudHasDns: boolean, sharedNetwork: boolean): DnsPlan {
  const inside = cloudHasDns ? "cloud" : dns.servers.length > 0 ? "existing" : "bastion";
  const answered = {
    inside,
    servers: dns.servers,
    reverse: inside === "cloud" ? !sharedNetwork : inside === "bastion",
  } as const;
  if (isWildcardService(baseDomain)) return { ...answered, outside: "wildcard" };
  if (!dns.rfc2136) return { ...answered, outside: dns.publicZone ? "cloud" : "nobody", publicZone: dns.publicZone };
  const { server, port, keyName, keyAlgorithm } = dns.rfc2136;
  const rfc2136 = { server, port, keyName, keyAlgorithm };
  return { ...answered, outside: "rfc2136", publicZone: dns.publicZone ?? baseDomain, rfc2136 };
}

export function planRecords(
  machines: Machine[],
  names: ClusterNames,
  balancer: string,
  bastionIsNamed?: boolean,
): DnsRecord[] {
  const balanced = { machine: balancer, reverse: false };
  return [
    { name: names.api, ...balanced, public: true },
    { name: names.apiInt, ...balanced, public: false },
    { name: `*.${names.apps}`, ...balanced, public: true },
    ...machines.map(({ hostname, name, role }) => ({
      name: hostname,
      machine: name,
      reverse: !(role === "bastion" && bastionIsNamed),
      public: false,
    })),
  ];
}

/** The records that belong in a zone which is not shiftyard's own. Existing servers need all of them. */
export function foreignRecords({ dns, records }: { dns: DnsPlan; records: DnsRecord[] }): DnsRecord[] {
  return records.filter((record) => record.public || dns.inside === "existing");
}

/** The part of a record's name that is the same in every cluster. */
export function shortName({ name }: DnsRecord): string {
  return name.replace(/^\*\./, "").replace(/\..*/, "");
}
