// Who carries the API, the applications and the storage, and who may reach them.
import { overlap, prefixOf } from "../cidr";
import { proxyCidrOf } from "../clouds/gcp/settings";
import { machineCidrOf, schema } from "../config/schema";
import { isWildcardService } from "../plan/dns";
import { problem, show, warning } from "../problems";
import type { Rule } from "./rule";

const oneLoadBalancer: Rule = {
  reads: ["cloud", "loadBalancer", "bastion.count", "openstack.powervc", "allow"],
  *check({ cloud, loadBalancer, bastion, openstack, allow }) {
    const [first, second] = Object.entries({
      "loadBalancer.address": loadBalancer.address,
      "loadBalancer.cloud": loadBalancer.cloud,
      "bastion.count": bastion.count > 1,
    }).flatMap(([path, isSet]) => (isSet ? path : []));
    if (bastion.count > 1 && cloud !== "openstack") {
      yield problem(
        "bastion.count",
        `is 2, but on ${cloud} no address moves between machines. Use loadBalancer.cloud.`,
      );
    } else if (second) {
      yield problem(second, `cannot go with ${first}: each is a load balancer. Remove one of them.`);
    } else if (loadBalancer.cloud && openstack.powervc) {
      yield problem("loadBalancer.cloud", "is true, but PowerVC has no load balancer. Set bastion.count to 2.");
    }
    if (loadBalancer.address && (allow.api ?? allow.apps)) {
      yield problem("allow", "cannot be enforced on an existing load balancer. Set it there, and remove it here.");
    }
  },
};

const awsBalancerCanBeFound: Rule = {
  reads: ["cloud", "loadBalancer.cloud", "baseDomain", "dns", "aws", "private"],
  *check({ cloud, loadBalancer, baseDomain, dns, aws, ...config }) {
    const needsSubnets = loadBalancer.cloud && aws.privateSubnets && !config.private;
    if (needsSubnets && !aws.balancerSubnets?.length) {
      yield problem("aws.balancerSubnets", "is missing. The load balancer needs a public subnet in each zone.");
    } else if (!needsSubnets && aws.balancerSubnets) {
      yield problem("aws.balancerSubnets", "is for a public load balancer in an existing VPC. Remove it.");
    }
    if (cloud === "aws" && loadBalancer.cloud && (dns.rfc2136 ?? isWildcardService(baseDomain))) {
      const fix = "Use dns.publicZone, or publish the output dnsRecords.";
      yield problem(dns.rfc2136 ? "dns.rfc2136" : "baseDomain", `needs one address, but an NLB has a name. ${fix}`);
    }
  },
};

const gcpBalancerHasProxies: Rule = {
  reads: ["cloud", "loadBalancer.cloud", "gcp", "network"],
  *check(config) {
    const { cloud, loadBalancer, gcp, network } = config;
    if (cloud !== "gcp") return;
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

const privateIsReachable: Rule = {
  reads: ["private", "cloud", "aws", "gcp", "openstack"],
  *check({ cloud, aws, gcp, openstack, ...config }) {
    if (!config.private) return;
    const existing = { aws: "aws.privateSubnets", gcp: "gcp.subnet", openstack: "openstack.network" }[cloud];
    if (!(aws.privateSubnets ?? gcp.subnet ?? openstack.network)) {
      yield problem("private", `is true, but nothing could reach a new network. Name a routed one in ${existing}.`);
    }
    if (aws.publicSubnet) yield problem("aws.publicSubnet", "is unused in a private cluster. Remove it.");
    if (openstack.floatingIps?.length)
      yield problem("openstack.floatingIps", "is set, but private is true. Remove it.");
  },
};

const oneKindOfStorage: Rule = {
  reads: ["nfs"],
  *check({ nfs }) {
    if (nfs.enabled && (nfs.server === undefined) !== (nfs.path === undefined)) {
      yield problem(nfs.server ? "nfs.path" : "nfs.server", "is missing. An existing export has a server and a path.");
    }
    if (nfs.enabled && !nfs.server) return;
    const usual = schema.shape.nfs.parse({});
    const ofVolume = ["sizeGb", "type", "onDestroy", "volumeId", "rootSquash"] as const;
    for (const key of nfs.enabled ? ofVolume : ([...ofVolume, "server", "path", "provisionerImage"] as const)) {
      const why = nfs.enabled ? "nfs.server takes the volume's place" : "nfs.enabled is false";
      if (nfs[key] !== usual[key]) yield problem(`nfs.${key}`, `is set, but ${why}. Remove it.`);
    }
  },
};

const apiIsNamed: Rule = {
  reads: ["allow.api"],
  *check({ allow }) {
    if (allow.api?.includes("0.0.0.0/0")) yield warning("allow.api", "opens the API to the whole internet.");
  },
};

const podsCanBeIsolated: Rule = {
  reads: ["install.overrides"],
  *check({ install }) {
    const { networkType = "OVNKubernetes" } = (install.overrides?.networking ?? {}) as { networkType?: unknown };
    if (networkType !== "OVNKubernetes") {
      const risk = "Unless that plugin enforces an AdminNetworkPolicy, pods reach NFS and the bastion's private ports.";
      yield warning("install.overrides", `has the networkType ${show(networkType)}. ${risk}`);
    }
  },
};

export const reachRules: Rule[] = [
  oneLoadBalancer,
  awsBalancerCanBeFound,
  gcpBalancerHasProxies,
  privateIsReachable,
  oneKindOfStorage,
  apiIsNamed,
  podsCanBeIsolated,
];
