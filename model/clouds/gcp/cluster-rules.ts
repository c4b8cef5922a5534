// What a full cluster of OpenShift 4 needs on GCP.
import { overlap, prefixOf } from "../../cidr";
import { machineCidrOf } from "../../config/network-settings";
import { dataVolumeSuffix } from "../../names";
import { workerPools } from "../../plan/pools";
import { problem } from "../../problems";
import { proxyCidrOf, type GcpRule } from "./settings";

const balancerHasProxies: GcpRule = {
  reads: ["loadBalancer.cloud", "gcp", "network"],
  *check(config) {
    const { loadBalancer, gcp, network } = config;
    if (!loadBalancer.cloud) {
      if (gcp.proxyCidr) yield problem("gcp.proxyCidr", "is for loadBalancer.cloud. Set that, or remove it.");
      return;
    }
    const cidr = proxyCidrOf(config);
    const taken = [machineCidrOf(config), network.podCidr, network.serviceCidr].find((other) => overlap(cidr, other));
    if (gcp.subnet && !gcp.proxyCidr) {
      yield problem("gcp.proxyCidr", "is missing. Give the range of the network's proxy-only subnet in this region.");
    } else if (taken ?? prefixOf(cidr) > 26) {
      yield problem("gcp.proxyCidr", `is ${cidr}, but must be a /26 or larger, apart from the cluster's networks.`);
    }
  },
};

const LONGEST_NAME = 63;

const volumeNamesFit: GcpRule = {
  reads: ["name", "gcp.prefix", "workers", "pools"],
  *check(config) {
    const { prefix = config.name } = config.gcp;
    for (const { path, names, settings } of workerPools(config)) {
      const volume = settings.dataVolumes ? `-${dataVolumeSuffix(settings.dataVolumes.count - 1)}` : "";
      const longest = `${prefix}-${names.at(-1)}${volume}`;
      if (names.length > 0 && longest.length > LONGEST_NAME) {
        const fix = "Shorten the pool's name, or gcp.prefix.";
        yield problem(
          path,
          `needs the name ${longest}, of ${longest.length} characters, and GCP allows ${LONGEST_NAME}. ${fix}`,
        );
      }
    }
  },
};

export const gcpClusterRules: GcpRule[] = [balancerHasProxies, volumeNamesFit];
