import { readLogins } from "../config/credentials";
import { clusterNames, domainAbove, LONGEST_HOSTNAME } from "../names";
import { workerNames } from "../plan/pools";
import { installProblem, problem, warning } from "../problems";
import { RELEASE_REGISTRY } from "../release";
import { newNodeProblems } from "../state/old-okd";
import { ovnSubnetRules } from "./ovn-subnets";
import type { Rule } from "./rule";

const LONGEST_ADDRESS = "255.255.255.255";

const hostnamesFit: Rule = {
  reads: ["name", "baseDomain", "workers.count", "pools"],
  *check({ name, baseDomain, ...config }) {
    const longest = workerNames(config).reduce((most, one) => (one.length > most.length ? one : most), "bootstrap");
    const hostname = `${longest}.${clusterNames(name, domainAbove(baseDomain, LONGEST_ADDRESS)).domain}`;
    const excess = hostname.length - LONGEST_HOSTNAME;
    if (excess > 0) {
      yield problem(
        "name",
        `is too long with baseDomain: the node name ${hostname} has ${hostname.length} characters, and ` +
          `${LONGEST_HOSTNAME} are allowed. Shorten the two by ${excess}.`,
      );
    }
  },
};

const releaseCanBePulled: Rule = {
  reads: ["version", "pullSecret", "mirror.repository", "nested.releaseImage"],
  *check({ version, pullSecret, mirror, nested }) {
    if (version.product === "okd" || mirror.repository) return;
    // The user's own release may lie in any registry.
    const report = nested?.releaseImage ? warning : problem;
    if (pullSecret === undefined) {
      yield report("pullSecret", "is missing. Only OKD needs none. Run: pulumi config set --secret pullSecret < FILE");
    } else if (!Object.keys(readLogins(pullSecret).auths).some((key) => key.split("/")[0] === RELEASE_REGISTRY)) {
      yield report("pullSecret", `has no login for ${RELEASE_REGISTRY}, which holds the release. Use Red Hat's own.`);
    }
  },
};

const okdHasTheArchitecture: Rule = {
  reads: ["version", "architecture"],
  *check({ version, architecture }) {
    if (version.product === "okd" && architecture === "ppc64le") {
      yield problem(
        "version",
        `is ${version.version}, but OKD has no installer for ppc64le. Use an OpenShift release.`,
      );
    } else if (version.product === "okd" && architecture === "arm64") {
      yield warning(
        "architecture",
        "is arm64, which few OKD releases are built for. The tools step stops if it is not.",
      );
    }
  },
};

const nodesHaveAnImage: Rule = {
  reads: ["kind", "cloud", "version", "coreosImage"],
  *check({ kind, cloud, version, coreosImage }) {
    if (kind === "nested") return;
    for (const { path, message } of newNodeProblems({ cloud, release: version, coreosImage })) {
      yield installProblem(path, message);
    }
  },
};

const mastersHaveAQuorum: Rule = {
  reads: ["masters.count"],
  *check({ masters: { count } }) {
    if (count !== 1 && count !== 3) {
      yield problem("masters.count", `is ${count}, but etcd needs 1 or 3 members to keep a quorum.`);
    }
  },
};

const imagesUseTheProxy: Rule = {
  reads: ["proxy"],
  *check({ proxy: { http, https } }) {
    if (http && !https) yield warning("proxy.https", "is not set, so images are pulled without the proxy.");
  },
};

export const openshift4Rules: Rule[] = [
  mastersHaveAQuorum,
  hostnamesFit,
  releaseCanBePulled,
  okdHasTheArchitecture,
  imagesUseTheProxy,
  nodesHaveAnImage,
  ...ovnSubnetRules,
];
