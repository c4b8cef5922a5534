import { CLOUD_NAMES, cloudsWith, profileOf } from "../clouds";
import { absent } from "../config/rule";
import type { Config } from "../config/schema";
import { clusterNames, isWildcardService, LONGEST_HOSTNAME, machineName } from "../names";
import { installProblem, problem, type Problem } from "../problems";
import type { Rule, SettingPath } from "../rules/rule";
import { inventoryRules } from "./inventory-rules";
import { isUnderWildcardService, suffixesOf } from "./names";
import { FIRST_PATCH, LAST_PATCH, patchOf, RED_HAT, versionsOf } from "./release";
import { ONLY_FOR_3, openshift3Of } from "./settings";

const placeIsPossible: Rule = {
  reads: ["cloud", "kind", "architecture", "baseDomain", "reinstall"],
  *check({ cloud, kind, architecture, baseDomain, reinstall }) {
    if (!profileOf({ cloud }).openshift3) {
      yield problem("cloud", `is ${cloud}, but 3.11 runs on ${cloudsWith("openshift3")} alone.`);
    } else if (kind === "nested") {
      yield problem("kind", "is nested, which needs a later version than 3.11.");
    }
    if (architecture !== "x86_64") yield problem("architecture", `is ${architecture}, but 3.11 runs on x86_64 alone.`);
    if (isUnderWildcardService(baseDomain)) {
      // Only the service's own domain changes the plan.
      const report = isWildcardService(baseDomain) ? problem : installProblem;
      yield report("baseDomain", `is ${baseDomain}, whose wildcard would lie under a search domain and break 3.11.`);
    }
    if (reinstall > 0) yield problem("reinstall", "does not apply to 3.11. Run pulumi destroy, then pulumi up.");
  },
};

const productCanBeHad: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const { type, registry } = versionsOf(config);
    const { image, registries } = openshift3Of(config);
    const patch = patchOf(config) ?? 0;
    const { version } = config.version;
    if (patch > 0 && (patch < FIRST_PATCH || patch > LAST_PATCH)) {
      yield problem("version", `is ${version}, but must be 3.11, or from 3.11.${FIRST_PATCH} to 3.11.${LAST_PATCH}.`);
      return;
    }
    const lacksLogin = registry === RED_HAT && !registries.some(({ host }) => host === registry);
    if (type === "origin") {
      if (patch > 0) yield problem("version", `is ${version}, but origin has no such release. Use 3.11.`);
      if (lacksLogin)
        yield installProblem("openshift3.registries", `has no login for ${registry}, which oreg_url names.`);
      return;
    }
    if (image === "centos-7")
      yield problem("openshift3.image", "is centos-7, but enterprise needs an image of RHEL 7.");
    if (lacksLogin) {
      yield problem("openshift3.registries", `has no login for ${registry}, which holds enterprise's images.`);
    }
  },
};

const poolsMakeACluster: Rule = {
  reads: ["masters.count", "etcd", "infra", "workers.count"],
  *check({ masters, etcd, infra, workers }) {
    if (etcd?.count && etcd.count % 2 === 0) {
      yield problem("etcd.count", `is ${etcd.count}, but etcd needs 1, 3 or 5 members to keep a quorum.`);
    } else if (!etcd?.count && masters.count % 2 === 0) {
      const fix = "Change it, or give etcd its own machines with etcd.count.";
      yield problem("masters.count", `is ${masters.count}, but the etcd on them needs 1, 3 or 5 members. ${fix}`);
    }
    if (infra?.count && workers.count === 0) {
      yield problem("workers.count", "is 0, so no node would run applications. Add a worker, or remove infra.");
    }
  },
};

const namesFit: Rule = {
  reads: ["cloud", "name", "baseDomain", "dns", "workers.count"],
  *check(config) {
    const { dns, workers } = config;
    const suffixes = suffixesOf(config);
    const [longest = ""] = Object.values(suffixes).sort((a, b) => b.length - a.length);
    const { domain } = clusterNames(config.name, config.baseDomain);
    const hostname = `${machineName("worker", Math.max(0, workers.count - 1))}${longest}.${domain}`;
    if (hostname.length > LONGEST_HOSTNAME) {
      yield problem("name", `is too long with baseDomain: ${hostname} has over ${LONGEST_HOSTNAME} characters.`);
    }
    if (dns.rfc2136 && !dns.privateRfc2136 && suffixes.private === suffixes.public) {
      yield problem("dns.publicSuffix", "equals dns.privateSuffix, so one server would get two addresses for a name.");
    }
    if (dns.privateRfc2136 && !dns.rfc2136)
      yield problem("dns.rfc2136", "is missing, though dns.privateRfc2136 is set.");
  },
};

const proxyIsWhole: Rule = {
  reads: ["proxy"],
  *check({ proxy: { http, https } }) {
    if (http && !https) {
      yield problem(
        "proxy.https",
        "is missing, though proxy.http is set. Images come over HTTPS, and would not arrive.",
      );
    }
  },
};

const peopleCanReachIt: Rule = {
  reads: ["cloud", "loadBalancer", "infra", ...CLOUD_NAMES],
  *check(config) {
    const { loadBalancer, infra } = config;
    const { openshift3, existingNetwork, exposes } = profileOf(config);
    if (loadBalancer.enabled || !openshift3) return;
    const roles = infra?.count ? (["master", "infra"] as const) : (["master"] as const);
    const routed = existingNetwork(config);
    if (loadBalancer.address) {
      yield problem("loadBalancer.enabled", "is false, but loadBalancer.address names one. Remove one of them.");
    } else if (!routed && !roles.every((role) => exposes(config, role))) {
      const fix = openshift3.exposeAdvice;
      yield problem("loadBalancer.enabled", `is false, but the masters and routers have no public address. ${fix}`);
    }
  },
};

const bastionIsIdle: Rule = {
  reads: ["cloud", "bastion.powerOff", "nfs", "loadBalancer", "dns", "network", ...CLOUD_NAMES],
  *check(config) {
    const { bastion, nfs, loadBalancer, dns } = config;
    const duties = [
      nfs.enabled && "NFS (set nfs.enabled to false)",
      loadBalancer.enabled && !loadBalancer.address && "the load balancer (set loadBalancer.enabled to false)",
      !profileOf(config).provides(config).dns && dns.servers.length === 0 && "DNS (set dns.servers)",
    ].filter(Boolean);
    if (bastion.powerOff && duties.length > 0) {
      yield problem("bastion.powerOff", `is true, but the bastion serves ${duties.join(", and ")}.`);
    }
    if (!nfs.enabled && nfs.volumeId) yield problem("nfs.volumeId", "is set, but nfs.enabled is false.");
  },
};

const OWN_RULES: Rule[] = [
  placeIsPossible,
  productCanBeHad,
  poolsMakeACluster,
  namesFit,
  proxyIsWhole,
  peopleCanReachIt,
  bastionIsIdle,
  ...inventoryRules,
  absent("pullSecret", "is for OpenShift 4. For 3.11, list the logins in openshift3.registries."),
  absent("coreosImage", "is for OpenShift 4. For 3.11, use openshift3.image."),
  absent("network.dhcp", "does not apply to 3.11, whose machines get their addresses from cloud-init."),
];

const KEYS: SettingPath[] = [
  "openshift3",
  "etcd",
  "infra",
  "dns.privateSuffix",
  "dns.publicSuffix",
  "dns.privateRfc2136",
];

const switchesAreUnused: Rule = {
  reads: ["loadBalancer.enabled", "bastion.powerOff"],
  *check({ loadBalancer, bastion }): Iterable<Problem> {
    if (!loadBalancer.enabled) yield problem("loadBalancer.enabled", ONLY_FOR_3);
    if (bastion.powerOff) yield problem("bastion.powerOff", ONLY_FOR_3);
  },
};

/** For 3.11 its own rules, and for a later version those that refuse the settings of 3.11. */
export function openshift3Rules({ version }: Config): Rule[] {
  return version.major === 3 ? OWN_RULES : [switchesAreUnused, ...KEYS.map((path) => absent(path, ONLY_FOR_3))];
}
