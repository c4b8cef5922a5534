// The block `networking` of install-config.yaml, with the older names that the installer still converts.
import type { Data } from "../../openshift3/data";
import type { Draft } from "../draft";
import { networkPlugin, pluginDifferences, pluginOf } from "../shared-mappings";
import type { Block } from "../source";
import { onlyIf, type Carried, type Mappings } from "../system";
import { override, renamed } from "./shared";

const ADDRESS_BITS = 32;

interface NetworkKind {
  to: string[];
  /** The keys of an entry. Without any, an entry is the network itself. */
  keys?: string[];
  /** Carries the rest of an entry. */
  more?: (draft: Draft, entry: Block) => void;
}

/** A cluster has one IPv4 network of each kind. With two families, that of IPv6 may come first. */
function network({ to, keys, more }: NetworkKind): Carried {
  return {
    to: to.join(", "),
    carry(draft, name): string | undefined {
      const entries = keys ? draft.blocks(name) : draft.words(name).map((cidr): Block => ({ cidr }));
      const entry = entries.find(({ cidr }) => !isIpv6(cidr));
      if (!entry) return "A cluster has IPv4 alone.";
      const strays = Object.keys(entry).filter((key) => keys && !keys.includes(key));
      if (entry.cidr) draft.set(to[0] ?? "", entry.cidr);
      else draft.need(to[0] ?? "");
      more?.(draft, entry);
      const remarks = [
        entries.length > 1 && "Only the first IPv4 entry is carried: a cluster has one network of each kind.",
        strays.length > 0 && `The installer does not know its key ${strays[0]?.slice(0, 50)}, which is left out.`,
      ];
      return remarks.filter(Boolean).join(" ") || undefined;
    },
  };
}

function isIpv6(cidr: Data | undefined): boolean {
  return typeof cidr === "string" && cidr.includes(":");
}

const pods = network({
  to: ["network.podCidr", "network.hostPrefix"],
  keys: ["cidr", "hostPrefix", "hostSubnetLength"],
  more(draft, { hostPrefix, hostSubnetLength }) {
    if (hostPrefix) draft.set("network.hostPrefix", hostPrefix);
    else if (typeof hostSubnetLength === "number" && hostSubnetLength > 0) {
      draft.set("network.hostPrefix", ADDRESS_BITS - hostSubnetLength);
    } else if (hostSubnetLength) draft.need("network.hostPrefix", `${ADDRESS_BITS} less hostSubnetLength.`);
  },
});

function networkType(draft: Draft): string {
  return draft.text("networking.networkType") || draft.text("networking.type");
}

function withOvn(mapping: Carried): Carried {
  return onlyIf((draft) => pluginOf(networkType(draft)) === "ovn", "The plugin was not OVN-Kubernetes.", mapping);
}

export const networks: Mappings = {
  ...renamed(
    "networking.machineNetwork",
    "networking.machineCIDR",
    network({ to: ["network.machineCidr"], keys: ["cidr"] }),
    network({ to: ["network.machineCidr"] }),
  ),
  ...renamed("networking.clusterNetwork", "networking.clusterNetworks", pods),
  ...renamed("networking.serviceNetwork", "networking.serviceCIDR", network({ to: ["network.serviceCidr"] })),
  ...renamed("networking.networkType", "networking.type", networkPlugin),
  "networking.clusterNetworkMTU": withOvn({ to: "network.podMtu" }),
  "networking.ovnKubernetesConfig": withOvn(override),
};

export function networkDifferences(draft: Draft): string[] {
  const lists = ["machineNetwork", "clusterNetwork", "serviceNetwork"].map((key) => draft.list(`networking.${key}`));
  const hadIpv6 = lists.flat().some((entry) => isIpv6(typeof entry === "string" ? entry : (entry as Block)?.cidr));
  return [
    ...pluginDifferences(networkType(draft)),
    ...(hadIpv6 ? ["The cluster had IPv6, and now has IPv4 alone."] : []),
  ];
}
