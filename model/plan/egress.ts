// What a production site adds to the plan. Without its settings, all of it is absent.
import { flatBalancerAddress } from "./addresses";
import { covers, isAddress, type Cidr } from "../cidr";
import { CLOUDS } from "../clouds";
import { machineCidrOf, type Config } from "../config/schema";
import { LOAD_BALANCER } from "./dns";
import { MIRROR, STANDBY, type ClusterNames } from "../names";
import { PORTS } from "./ports";

export interface Mirror {
  /** With its port. */
  registry: string;
  repository: string;
  releaseRepository: string;
  /** Set if the registry is the bastion's. */
  volumeGb?: number;
}

export interface Site {
  /** A load balancer that shiftyard makes, apart from the one bastion's. */
  balancer?: {
    /** With keepalived, both bastions have one, and share an address. */
    kind: "cloud" | "keepalived";
    /** Null where the cloud picks it, or gives a name. */
    address: string | null;
  };
  squid?: { hostname: string; allowedDomains?: string[]; tlsPorts: number[] };
  /** All that the nodes reach directly. Absent if their way out is free. */
  egress?: Cidr[];
  mirror?: Mirror;
  /** With the bastions' names in the place of `bastion`. */
  nodes: Config["nodes"];
  servesTime?: boolean;
  overrides?: Config["install"]["overrides"];
}

export const DEFAULT_MIRROR_GB = 100;

const PRIVATE_NETWORKS = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"];

export function planSite(config: Config, { domain }: ClusterNames): Site {
  const { proxy, nodes, install } = config;
  const mirror = planMirror(config, domain);
  const bastions = ["bastion", STANDBY].slice(0, config.bastion.count).map((name) => `${name}.${domain}`);
  const timeServers = nodes.timeServers ?? (proxy.onBastion ? ["bastion"] : undefined);
  const urls = [mirror && `https://${mirror.registry}`, config.login.oidc?.issuer];
  const tlsPorts = [
    ...new Set(urls.map((url) => Number((url && new URL(url).port) || PORTS.https)).concat(PORTS.https)),
  ];
  return {
    balancer: planBalancer(config),
    ...(proxy.onBastion && {
      squid: { hostname: `proxy.${domain}`, allowedDomains: proxy.allowedDomains, tlsPorts },
      egress: planEgress(config, mirror),
    }),
    mirror,
    nodes: { ...nodes, timeServers: timeServers?.flatMap((name) => (name === "bastion" ? bastions : name)) },
    servesTime: timeServers?.includes("bastion"),
    overrides: install.overrides,
  };
}

/** Whose address the nodes have for the bastion's DNS server and proxy. */
export function serverOf({ site }: { site: Site }): string {
  return site.balancer?.kind === "keepalived" ? LOAD_BALANCER : "bastion";
}

/** As Squid reads an entry of `proxy.allowedDomains`. */
export function coversDomain(entry: string, name: string): boolean {
  return entry.startsWith(".") ? `.${name}`.endsWith(entry) : entry === name;
}

export function hasOwnNfs({ nfs }: Pick<Config, "nfs">): boolean {
  return nfs.enabled && !nfs.server;
}

function planBalancer(config: Config): Site["balancer"] {
  const kind = config.loadBalancer.cloud ? "cloud" : config.bastion.count > 1 ? "keepalived" : undefined;
  const isOwnFlat = config.cloud !== "aws" && !CLOUDS[config.cloud].existingNetwork(config);
  const address = isOwnFlat ? flatBalancerAddress(machineCidrOf(config)) : config.network.addresses[LOAD_BALANCER];
  return kind && { kind, address: address ?? null };
}

function planMirror({ mirror }: Config, domain: string): Mirror | undefined {
  const repository = mirror.onBastion ? `bastion.${domain}:${PORTS.registry}/${MIRROR.repository}` : mirror.repository;
  if (!repository) return undefined;
  const { releaseRepository = repository, sizeGb = DEFAULT_MIRROR_GB } = mirror;
  const registry = repository.replace(/\/.*/, "");
  return { registry, repository, releaseRepository, volumeGb: mirror.onBastion ? sizeGb : undefined };
}

/** The private networks, and every address that a setting sends the nodes to. */
function planEgress(config: Config, mirror?: Mirror): Cidr[] {
  const { proxy, nodes, dns, nfs, loadBalancer } = config;
  const urls = [...(nodes.luks?.tang ?? []).map(({ url }) => url), ...(mirror ? [`https://${mirror.registry}`] : [])];
  const named = [
    ...[machineCidrOf(config), ...proxy.noProxy, ...dns.servers, ...(nodes.timeServers ?? [])],
    ...[nfs.server ?? "", loadBalancer.address ?? "", ...urls.map((url) => URL.parse(url)?.hostname ?? "")],
  ];
  const cidrs = named.flatMap((entry) => (isAddress(entry) ? `${entry}/32` : entry.includes("/") ? entry : []));
  return [
    ...new Set([...PRIVATE_NETWORKS, ...cidrs.filter((cidr) => !PRIVATE_NETWORKS.some((own) => covers(own, cidr)))]),
  ];
}
