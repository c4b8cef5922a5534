// What a full cluster of OpenShift 4 needs on GCP.
import { overlap, prefixOf } from "../../cidr";
import { machineCidrOf } from "../../config/network-settings";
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

export const gcpClusterRules: GcpRule[] = [balancerHasProxies];
