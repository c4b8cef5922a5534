// Who carries the API and the applications, and who may reach them.
import { CLOUD_NAMES, profileOf } from "../clouds";
import { planDns } from "../plan/dns";
import { problem, warning } from "../problems";
import type { Rule } from "./rule";

const oneLoadBalancer: Rule = {
  reads: ["cloud", "loadBalancer", "bastion.count", "allow"],
  *check({ cloud, loadBalancer, bastion, allow }) {
    const [first, second] = Object.entries({
      "loadBalancer.address": loadBalancer.address,
      "loadBalancer.cloud": loadBalancer.cloud,
      "bastion.count": bastion.count > 1,
    }).flatMap(([path, isSet]) => (isSet ? path : []));
    if (bastion.count > 1 && !profileOf({ cloud }).movesAddresses) {
      yield problem(
        "bastion.count",
        `is 2, but on ${cloud} no address moves between machines. Use loadBalancer.cloud.`,
      );
    } else if (second) {
      yield problem(second, `cannot go with ${first}: each is a load balancer. Remove one of them.`);
    }
    if (loadBalancer.address && (allow.api ?? allow.apps)) {
      yield problem("allow", "cannot be enforced on an existing load balancer. Set it there, and remove it here.");
    }
  },
};

const recordsAreTheUsers: Rule = {
  reads: ["loadBalancer", "dns", "baseDomain"],
  *check(config) {
    const { cloud, recordsMoved } = config.loadBalancer;
    if (!recordsMoved) return;
    if (!cloud) {
      yield problem("loadBalancer.recordsMoved", "is for a move to loadBalancer.cloud. Set that, or remove it.");
    } else if (planDns(config, false, false).outside !== "nobody") {
      yield problem(
        "loadBalancer.recordsMoved",
        "is for records that you publish, and here there are none. Remove it.",
      );
    }
  },
};

const existingBalancerSendsHeader: Rule = {
  reads: ["loadBalancer"],
  *check({ loadBalancer: { address, proxyProtocol } }) {
    if (address && proxyProtocol) {
      const need = `Make ${address} send the PROXY header on ports 80 and 443, and not in its probes of port 1936.`;
      yield warning("loadBalancer.proxyProtocol", `sets the routers alone, which then refuse plain TCP. ${need}`);
    }
  },
};

const privateIsReachable: Rule = {
  reads: ["private", "cloud", ...CLOUD_NAMES],
  *check(config) {
    const { existingNetwork, existingNetworkKey } = profileOf(config);
    if (config.private && !existingNetwork(config)) {
      const fix = `Name a routed one in ${existingNetworkKey}.`;
      yield problem("private", `is true, but nothing could reach a new network. ${fix}`);
    }
  },
};

const apiIsNamed: Rule = {
  reads: ["allow.api"],
  *check({ allow }) {
    if (allow.api?.includes("0.0.0.0/0")) yield warning("allow.api", "opens the API to the whole internet.");
  },
};

export const ingressRules: Rule[] = [
  oneLoadBalancer,
  recordsAreTheUsers,
  existingBalancerSendsHeader,
  privateIsReachable,
  apiIsNamed,
];
