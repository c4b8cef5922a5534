// Under a wildcard service such as nip.io, the cluster's domain holds an address that only the cloud can give.
import { clusterNames, domainAbove, isWildcardService } from "../names";
import type { Plan } from "./types";

/** Puts the address at which people reach the cluster into every name. Any other domain needs none, and stays. */
export function withClusterAddress(plan: Plan, address: string | undefined): Plan {
  if (address === undefined || !isWildcardService(plan.givenDomain)) return plan;
  const baseDomain = domainAbove(plan.givenDomain, address);
  const names = clusterNames(plan.name, baseDomain);
  const rename = (text: string): string => text.replace(`.${plan.names.domain}`, `.${names.domain}`);
  const { proxy, mirror, nodeSettings } = plan;
  return {
    ...plan,
    baseDomain,
    names,
    machines: plan.machines.map((machine) => ({ ...machine, hostname: rename(machine.hostname) })),
    records: plan.records.map((record) => ({ ...record, name: rename(record.name) })),
    noProxy: [...new Set(plan.noProxy.map(rename))],
    proxy: proxy && { ...proxy, hostname: rename(proxy.hostname) },
    mirror: mirror && {
      ...mirror,
      registry: rename(mirror.registry),
      repository: rename(mirror.repository),
      releaseRepository: rename(mirror.releaseRepository),
    },
    nodeSettings: { ...nodeSettings, timeServers: nodeSettings.timeServers?.map(rename) },
  };
}
