// Which of a site's settings an existing cluster cannot follow. A record that lacks one was made without it.
import { changedFacts, UNSET, type FixedSettings } from "./nfs-volume";
import { digest } from "../digest";
import type { Plan } from "../plan";
import type { Problem } from "../problems";
import { ownImagesOf } from "../plan/images";
import { hasOwnNfs } from "../plan/egress";

function factsOf(values: Record<string, string | number | boolean | undefined>): FixedSettings {
  return Object.fromEntries(Object.entries(values).flatMap(([path, value]) => (value ? [[path, String(value)]] : [])));
}

/** They shape the network, the bastion or the volumes, and so hold from the first update on. */
export function siteIdentityOf(plan: Plan): FixedSettings {
  const { balancer, squid, mirror, nodes } = plan.site;
  return factsOf({
    private: plan.private,
    "loadBalancer.cloud": balancer?.kind === "cloud",
    "bastion.count": balancer?.kind === "keepalived" && 2,
    "proxy.onBastion": squid !== undefined,
    "mirror.onBastion": mirror?.volumeGb !== undefined,
    "nodes.fips": nodes.fips,
    nfs: !hasOwnNfs(plan) && (plan.nfs.enabled ? "an existing server" : "off"),
  });
}

/** Only the install reads them. `manifests` are the user's own, by file name. */
export function installFactsOf(plan: Plan, manifests: Record<string, string>): FixedSettings {
  const { site, nfs, network, aws, gcp } = plan;
  const { mirror, nodes, overrides = {} } = site;
  const { tang = [], tpm, threshold } = nodes.luks ?? {};
  const content = (data: object): string | false =>
    Object.keys(data).length > 0 && `content with the checksum ${digest(sorted(data)).slice(0, 12)}`;
  return factsOf({
    "mirror.repository": !mirror?.volumeGb && mirror?.repository,
    "mirror.releaseRepository": mirror?.releaseRepository !== mirror?.repository && mirror?.releaseRepository,
    "nodes.luks.tang": tang.map(({ url, thumbprint }) => `${url} (${thumbprint})`).join(", "),
    "nodes.luks.tpm": tpm,
    "nodes.luks.threshold": threshold !== 1 && threshold,
    "nodes.etcdDisk.sizeGb": nodes.etcdDisk?.sizeGb,
    "nodes.etcdDisk.type": nodes.etcdDisk?.type,
    "network.podMtu": network.podMtu,
    "install.manifests": content(manifests),
    "install.overrides": content(overrides),
    "nfs.server": nfs.server,
    "nfs.path": nfs.path,
    "nfs.provisionerImage": nfs.provisionerImage,
    "openstack.rmcImage": mirror?.volumeGb && ownImagesOf(plan).rmc?.source,
    "aws.balancerSubnets": aws.balancerSubnets?.toSorted().join(", "),
    "gcp.proxyCidr": gcp.proxyCidr,
  });
}

/** The order of keys means nothing. */
function sorted(data: unknown): unknown {
  if (typeof data !== "object" || data === null) return data;
  const entries = Object.entries(data).map(([key, value]): [string, unknown] => [key, sorted(value)]);
  return entries.sort(([a], [b]) => (a < b ? -1 : 1));
}

function changes(recorded: FixedSettings, wanted: FixedSettings, because: (was: string) => string): Problem[] {
  const blank = Object.fromEntries(Object.keys({ ...recorded, ...wanted }).map((path) => [path, UNSET]));
  return changedFacts({ ...blank, ...recorded }, { ...blank, ...wanted }, because);
}

const IDENTITY = /^(private|nfs|loadBalancer\.cloud|bastion\.count|\w+\.onBastion|nodes\.fips)$/;

/** `recorded` is the cluster's whole identity. */
export function siteIdentityChanges(recorded: FixedSettings, plan: Plan): Problem[] {
  const own = Object.fromEntries(Object.entries(recorded).filter(([path]) => IDENTITY.test(path)));
  return changes(own, siteIdentityOf(plan), (was) => {
    return `the cluster was made ${was === "none" ? "without that" : `with ${was}`}. Put that back, or use a new stack.`;
  });
}

export function installFactChanges(recorded: FixedSettings, wanted: FixedSettings): Problem[] {
  return changes(recorded, wanted, (was) => `it applies at install alone, which had ${was}. Put that back.`);
}
