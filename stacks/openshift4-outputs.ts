import type { DnsRecords, Registry } from "../components";
import { MIRROR } from "../model/names";
import { hostsEntries } from "../model/outputs";
import type { Admitted } from "./admit";
import type { Built, Finished } from "./finish";
import { commonOutputs } from "./outputs";

interface BuiltCluster extends Built {
  dns: DnsRecords;
  registry?: Registry;
}

export function outputsOf(admitted: Admitted, built: BuiltCluster, finished: Finished): object {
  const { plan } = admitted;
  const { network, dns, registry, stateVolume } = built;
  return {
    ...commonOutputs(admitted, built, finished),
    backupVolumeId: stateVolume?.resource.id,
    hostsEntries: network.clusterAddress.apply((value) =>
      network.balancer?.external.aliasZone ? "" : hostsEntries(plan, value),
    ),
    dnsRecords: dns.unpublished.map(({ name, address, aliasZone }) => ({
      name,
      type: aliasZone ? "CNAME" : "A",
      address,
    })),
    ...(network.balancer && { loadBalancerAddress: network.clusterAddress }),
    ...(registry && {
      registry: {
        host: registry.host,
        username: MIRROR.user,
        password: registry.password,
        authority: registry.authority,
        push: registry.push,
      },
    }),
  };
}
