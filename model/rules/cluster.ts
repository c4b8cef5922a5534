import { readLogins } from "../config/credentials";
import { domainAbove } from "../dns";
import { clusterNames, machineName } from "../names";
import { problem, warning } from "../problems";
import { RELEASE_REGISTRY } from "../release";
import type { Rule } from "./rule";

const LONGEST_HOSTNAME = 63;
const LONGEST_ADDRESS = "255.255.255.255";

const hostnamesFit: Rule = {
  reads: ["name", "baseDomain", "workers.count"],
  *check({ name, baseDomain, workers }) {
    const lastWorker = machineName("worker", Math.max(0, workers.count - 1));
    const longest = lastWorker.length > "bootstrap".length ? lastWorker : "bootstrap";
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
  reads: ["version", "pullSecret"],
  *check({ version, pullSecret }) {
    if (version.product === "okd") return;
    if (pullSecret === undefined) {
      yield problem("pullSecret", "is missing. Only OKD needs none. Run: pulumi config set --secret pullSecret < FILE");
    } else if (!Object.keys(readLogins(pullSecret).auths).some((key) => key.split("/")[0] === RELEASE_REGISTRY)) {
      yield problem("pullSecret", `has no login for ${RELEASE_REGISTRY}, which holds the release. Use Red Hat's own.`);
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

const proxyIsWhole: Rule = {
  reads: ["proxy"],
  *check({ proxy: { http, https, noProxy } }) {
    if (http && !https) yield warning("proxy.https", "is not set, so images are pulled without the proxy.");
    if (!http && !https && noProxy.length > 0) {
      yield problem("proxy.noProxy", "is set, but there is no proxy. Set proxy.http and proxy.https, or remove it.");
    }
  },
};

export const clusterRules: Rule[] = [hostnamesFit, releaseCanBePulled, okdHasTheArchitecture, proxyIsWhole];
