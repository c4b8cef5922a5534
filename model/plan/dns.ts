// The cluster's records, and who answers for them.
import type { Config } from "../config/schema";
import type { ClusterNames } from "../names";
import type { Machine } from ".";

export interface DnsRecord {
  name: string;
  /** A machine's name, or `LOAD_BALANCER`. */
  machine: string;
  /** Whether the machine's address also resolves back to this name. */
  reverse: boolean;
  /** Whether people outside use it, at the machine's public address. */
  public: boolean;
  /** Set if it is of no use with any other address. */
  floating?: boolean;
}

/** A record for a zone that is not shiftyard's own. */
export interface ForeignName extends DnsRecord {
  /** Which of the machine's addresses it gets. */
  view: "public" | "private";
}

export type Rfc2136 = Omit<NonNullable<Config["dns"]["rfc2136"]>, "keySecret">;

export interface DnsPlan {
  /** Who answers the machines. */
  inside: "cloud" | "bastion" | "existing";
  /** Who publishes records in `publicZone`. A wildcard service needs none. */
  outside: "cloud" | "rfc2136" | "wildcard" | "nobody";
  publicZone?: string;
  rfc2136?: Rfc2136;
  /** On 3.11: whether the private records are published too, and the server for them if they have their own. */
  publishesAll?: boolean;
  privateRfc2136?: Rfc2136;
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
export function domainAbove(baseDomain: string, clusterAddress: string): string {
  return isWildcardService(baseDomain) ? `${clusterAddress}.${baseDomain}` : baseDomain;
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
  const [rfc2136, privateRfc2136] = [dns.rfc2136, dns.privateRfc2136].map(
    (given) =>
      given && { server: given.server, port: given.port, keyName: given.keyName, keyAlgorithm: given.keyAlgorithm },
  );
  return { ...answered, outside: "rfc2136", publicZone: dns.publicZone ?? baseDomain, rfc2136, privateRfc2136 };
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

/** Existing servers need every record. One that answers both machines and people must give the private address. */
export function foreignRecords({ dns, records }: { dns: DnsPlan; records: DnsRecord[] }): ForeignName[] {
  const answersBoth = dns.inside === "existing" && !dns.privateRfc2136;
  return records.flatMap((record): ForeignName[] => {
    const outer = record.public && (record.floating || !answersBoth);
    const inner = dns.privateRfc2136 ?? (!outer && (dns.inside === "existing" || dns.publishesAll));
    return [...(outer ? ["public" as const] : []), ...(inner ? ["private" as const] : [])].map((view) => ({
      ...record,
      view,
    }));
  });
}

/** The part of a record's name that is the same in every cluster. */
export function shortName({ name }: DnsRecord): string {
  return name.replace(/^\*\./, "").replace(/\..*/, "");
}
