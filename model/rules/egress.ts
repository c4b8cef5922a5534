// How the nodes get their images in a restricted network.
import { isAddress } from "../cidr";
import { CLOUD_NAMES, profileOf } from "../clouds";
import { imageIsMirrored } from "../clouds/limits";
import { readLogins } from "../config/credentials";
import type { Config } from "../config/schema";
import { leavesOut } from "../overrides/capabilities";
import { readOverrides } from "../overrides/schema";
import { blocksInsights, coversDomain, INSIGHTS } from "../plan/egress";
import { problem, warning } from "../problems";
import { loginFor, MASKED_PULL_SECRET } from "../secrets";
import type { Rule } from "./rule";

const squidStandsAlone: Rule = {
  reads: ["proxy", "cloud", "network", ...CLOUD_NAMES],
  *check(config) {
    const { onBastion, allowedDomains, http, https, noProxy } = config.proxy;
    if (!onBastion) {
      if (allowedDomains) yield problem("proxy.allowedDomains", "is for proxy.onBastion. Set that, or remove it.");
      return;
    }
    if (http ?? https) yield problem("proxy.onBastion", "is true, but there is a proxy already. Remove one of them.");
    if (noProxy.includes("*")) yield problem("proxy.noProxy", "has *, which leaves the nodes no egress. Remove it.");
    if (!profileOf(config).provides(config).firewall) {
      yield warning(
        "proxy.onBastion",
        "cannot block the nodes' direct egress without security groups. Do that at the router.",
      );
    }
  },
};

const issuerIsAllowed: Rule = {
  reads: ["proxy", "login.oidc"],
  *check({ proxy: { allowedDomains, noProxy }, login: { oidc } }) {
    const host = oidc && new URL(oidc.issuer).hostname;
    if (!host || !allowedDomains || isAddress(host)) return;
    const direct = noProxy.map((entry) => entry.replace(/^\.?/, "."));
    if (![...allowedDomains, ...direct].some((entry) => coversDomain(entry, host))) {
      yield warning("proxy.allowedDomains", `leaves out ${host}, so nobody can log in through login.oidc. Add it.`);
    }
  },
};

const oneMirror: Rule = {
  reads: ["mirror"],
  *check({ mirror: { onBastion, sizeGb, repository, releaseRepository } }) {
    if (onBastion && repository) {
      yield problem("mirror.onBastion", "is true, but mirror.repository names a mirror. Remove one of them.");
    }
    if (sizeGb && !onBastion) yield problem("mirror.sizeGb", "is for mirror.onBastion. Set that, or remove it.");
    if (releaseRepository && !repository) {
      yield problem("mirror.repository", "is missing, though mirror.releaseRepository is set.");
    }
  },
};

const mirrorHasALogin: Rule = {
  reads: ["mirror", "pullSecret"],
  *check({ mirror: { repository, releaseRepository }, pullSecret }) {
    if (pullSecret === MASKED_PULL_SECRET) return;
    const [unknown] = [repository, releaseRepository].filter(
      (name) => name && !(pullSecret && loginFor(pullSecret, name)),
    );
    if (unknown) {
      const fix = `Unless anyone may pull from it, add one with: podman login --authfile FILE ${unknown.replace(/\/.*/, "")}`;
      yield warning("pullSecret", `has no login for the mirror ${unknown}. ${fix}`);
    }
  },
};

const insightsCanUpload: Rule = {
  reads: ["mirror", "proxy", "pullSecret", "install.overrides"],
  *check({ mirror, proxy, pullSecret, install }) {
    if (leavesOut(readOverrides(install.overrides).values, "Insights")) return;
    const mayBeClosed = mirror.onBastion || mirror.repository !== undefined || proxy.https !== undefined;
    if (!mayBeClosed || blocksInsights(proxy) || !pullSecret || !(INSIGHTS.login in readLogins(pullSecret).auths))
      return;
    yield warning(
      "pullSecret",
      `has a login for ${INSIGHTS.login}. If the cluster cannot reach ${INSIGHTS.host}, remove that login: ` +
        "the operator insights would degrade, and stop every upgrade.",
    );
  },
};

const provisionerIsMirrored = imageIsMirrored<Config>(
  "nfs.provisionerImage",
  "nfs",
  ({ nfs }) => nfs.enabled && !nfs.provisionerImage,
);

export const egressRules: Rule[] = [
  squidStandsAlone,
  issuerIsAllowed,
  oneMirror,
  mirrorHasALogin,
  insightsCanUpload,
  provisionerIsMirrored,
];
