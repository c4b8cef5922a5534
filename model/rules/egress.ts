// How the nodes get their images in a restricted network.
import { isAddress } from "../cidr";
import { hasSecurityGroups, rmcImageOf } from "../clouds/openstack/options";
import { problem, warning } from "../problems";
import type { Rule } from "./rule";
import { loginFor, MASKED_PULL_SECRET } from "../secrets";
import { coversDomain } from "../plan/egress";

const squidStandsAlone: Rule = {
  reads: ["proxy", "cloud", "openstack"],
  *check(config) {
    const { onBastion, allowedDomains, http, https, noProxy } = config.proxy;
    if (!onBastion) {
      if (allowedDomains) yield problem("proxy.allowedDomains", "is for proxy.onBastion. Set that, or remove it.");
      return;
    }
    if (http ?? https) yield problem("proxy.onBastion", "is true, but there is a proxy already. Remove one of them.");
    if (noProxy.includes("*")) yield problem("proxy.noProxy", "has *, which leaves the nodes no way out. Remove it.");
    if (config.cloud === "openstack" && !hasSecurityGroups(config)) {
      yield warning(
        "proxy.onBastion",
        "cannot close the nodes' own way out without security groups. Do that at the router.",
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
      const fix = `Add one with: podman login --authfile FILE ${unknown.replace(/\/.*/, "")}`;
      yield problem("pullSecret", `has no login for the mirror ${unknown}. ${fix}`);
    }
  },
};

const ownImagesAreMirrored: Rule = {
  reads: ["mirror.repository", "nfs", "openstack"],
  *check(config) {
    const { mirror, nfs, openstack } = config;
    const outside = {
      "nfs.provisionerImage": nfs.enabled && !nfs.provisionerImage,
      "openstack.rmcImage": rmcImageOf(config) && !openstack.rmcImage,
    };
    for (const [path] of Object.entries(outside).filter(([, isOutside]) => isOutside && mirror.repository)) {
      yield warning(path, "is not set, so the nodes pull that image from the internet, and not from the mirror.");
    }
  },
};

export const wayOutRules: Rule[] = [
  squidStandsAlone,
  issuerIsAllowed,
  oneMirror,
  mirrorHasALogin,
  ownImagesAreMirrored,
];
