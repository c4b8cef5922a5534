// How the nodes reach images and the internet: the proxy, the mirror, and the networks that stay open.
import { covers, isAddress, isCidr, type Cidr } from "../cidr";
import { profileOf } from "../clouds";
import { machineCidrOf } from "../config/network-settings";
import type { Config } from "../config/schema";
import { MIRROR, type ClusterNames } from "../names";
import { PORTS } from "./ports";
import type { BastionProxy, Mirror } from "./types";

export const DEFAULT_MIRROR_GB = 100;

const PRIVATE_NETWORKS = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"];

/** Whether Squid takes an entry of `proxy.allowedDomains` to cover a name. */
export function coversDomain(entry: string, name: string): boolean {
  return entry.startsWith(".") ? `.${name}`.endsWith(entry) : entry === name;
}

/** Insights uploads to this host for as long as the cluster has this login, and degrades if it cannot. */
export const INSIGHTS = { login: "cloud.openshift.com", host: "console.redhat.com" };

export function blocksInsights({ allowedDomains }: Config["proxy"]): boolean {
  return allowedDomains !== undefined && !allowedDomains.some((entry) => coversDomain(entry, INSIGHTS.host));
}

export function planMirror({ mirror }: Config, { domain }: ClusterNames): Mirror | undefined {
  const repository = mirror.onBastion ? `bastion.${domain}:${PORTS.registry}/${MIRROR.repository}` : mirror.repository;
  if (!repository) return undefined;
  const { releaseRepository = repository, sizeGb = DEFAULT_MIRROR_GB } = mirror;
  const registry = repository.replace(/\/.*/, "");
  return { registry, repository, releaseRepository, volumeGb: mirror.onBastion ? sizeGb : undefined };
}

/** The private networks, and every address that a setting sends the nodes to. The machines have IPv4 alone. */
export function planEgress(config: Config, mirror?: Mirror): Cidr[] {
  const { proxy, nodes, dns, nfs, loadBalancer } = config;
  const urls = [...(nodes.luks?.tang ?? []).map(({ url }) => url), ...(mirror ? [`https://${mirror.registry}`] : [])];
  const named = [
    machineCidrOf(config),
    ...proxy.noProxy,
    ...dns.servers,
    ...(nodes.timeServers ?? []),
    nfs.server ?? "",
    loadBalancer.address ?? "",
    ...urls.map((url) => URL.parse(url)?.hostname ?? ""),
  ];
  const cidrs = named.flatMap((entry) => (isAddress(entry) ? `${entry}/32` : isCidr(entry) ? entry : []));
  return [
    ...new Set([...PRIVATE_NETWORKS, ...cidrs.filter((cidr) => !PRIVATE_NETWORKS.some((own) => covers(own, cidr)))]),
  ];
}

export function planProxy(
  { proxy, login }: Config,
  { domain }: ClusterNames,
  mirror?: Mirror,
): BastionProxy | undefined {
  if (!proxy.onBastion) return undefined;
  const urls = [mirror && `https://${mirror.registry}`, login.oidc?.issuer];
  const ports = urls.map((url) => Number((url && new URL(url).port) || PORTS.https));
  return {
    hostname: `proxy.${domain}`,
    allowedDomains: proxy.allowedDomains,
    tlsPorts: [...new Set([...ports, PORTS.https])],
  };
}

export function planNoProxy(config: Config, names: ClusterNames, more: string[] = []): string[] {
  const { proxy, network } = config;
  if (!proxy.http && !proxy.https && !proxy.onBastion) return [];
  if (proxy.noProxy.includes("*")) return ["*"];
  const local = ["localhost", "127.0.0.1", ".svc", ".cluster.local"];
  const cluster = [`.${names.domain}`, names.api, names.apiInt, `.${names.apps}`];
  const networks = [machineCidrOf(config), network.podCidr, network.serviceCidr];
  return [...new Set([...local, ...cluster, ...networks, ...more, ...profileOf(config).noProxy, ...proxy.noProxy])];
}
