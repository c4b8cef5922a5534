import { overlap } from "../cidr";
import { cloudsWith, profileOf } from "../clouds";
import { machineCidrOf } from "../config/network-settings";
import { clusterNames, isWildcardService } from "../names";
import { installProblem, problem, warning } from "../problems";
import { parseRelease } from "../release";
import type { Rule } from "../rules/rule";
import { changesToCentos } from "../state/old-okd";
import { appsDomainOf, GUEST_NETWORK } from "./plan";
import { HOST_SHARE, nestedOf } from "./settings";

/** What crc-org/snc gives a cluster without monitoring. */
const LEAST_SOUND_MEMORY_MB = 14336;

const guestFitsTheHost: Rule = {
  reads: ["nested.host", "nested.guest"],
  *check(config) {
    const { host, guest } = nestedOf(config);
    const room = host.diskGb - HOST_SHARE.diskGb;
    if (guest.diskGb > room) {
      const fix = "Lower it, or raise nested.host.diskGb.";
      yield problem("nested.guest.diskGb", `is ${guest.diskGb}, but the host's disk can spare ${room}. ${fix}`);
    }
    if (guest.memoryMb < LEAST_SOUND_MEMORY_MB) {
      yield warning("nested.guest.memoryMb", `is ${guest.memoryMb}, with which the install may not complete.`);
    }
  },
};

const installFitsTheLifetime: Rule = {
  reads: ["nested.host", "timeouts.install"],
  *check(config) {
    const { lifetimeHours = Infinity } = nestedOf(config).host;
    if (lifetimeHours * 3600 <= config.timeouts.install) {
      yield warning("nested.host.lifetimeHours", `is ${lifetimeHours}, so the host may stop before the install ends.`);
    }
  },
};

const placeIsPossible: Rule = {
  reads: ["cloud", "architecture", "zones"],
  *check({ cloud, architecture, zones = [] }) {
    if (!profileOf({ cloud }).nestedRules) {
      yield problem("cloud", `is ${cloud}, but a nested stack runs on ${cloudsWith("nestedRules")} alone.`);
    }
    if (architecture !== "x86_64") yield problem("architecture", `is ${architecture}, but only x86_64 can nest.`);
    if (zones.length > 1) yield problem("zones", `has ${zones.length} entries, but there is one host. Name one.`);
  },
};

const namesCanResolve: Rule = {
  reads: ["name", "baseDomain", "nested.appsDomain"],
  *check(config) {
    const { domain, api, apiInt } = clusterNames(config.name, config.baseDomain);
    const apps = appsDomainOf(config);
    if (isWildcardService(config.baseDomain)) {
      yield problem("baseDomain", `is ${config.baseDomain}, but the guest has no public address to put in its names.`);
    }
    if ([api, apiInt].some((name) => `.${name}`.endsWith(`.${apps}`))) {
      yield problem(
        "nested.appsDomain",
        `is ${apps}, whose wildcard would hide names of ${domain}. Put it beside that.`,
      );
    }
  },
};

const guestNetworkIsFree: Rule = {
  reads: ["network"],
  *check(config) {
    const { podCidr, serviceCidr } = config.network;
    for (const [key, cidr] of Object.entries({ machineCidr: machineCidrOf(config), podCidr, serviceCidr })) {
      if (overlap(cidr, GUEST_NETWORK.cidr)) {
        yield problem(`network.${key}`, `is ${cidr}, which overlaps the guest's network, ${GUEST_NETWORK.cidr}.`);
      }
    }
  },
};

const releaseInstallsFromAnIso: Rule = {
  reads: ["version", "nested.installer", "nested.releaseImage"],
  *check(config) {
    const { installer, releaseImage } = nestedOf(config);
    // The installer names the ISO, and nothing here tells which one the user's own names.
    if (installer) return;
    const tag = /:([^:/@]+)(@|$)/.exec(releaseImage ?? "")?.[1] ?? "";
    const release = releaseImage ? parseRelease(tag) : config.version;
    if (release && changesToCentos(release)) {
      yield installProblem(
        releaseImage ? "nested.releaseImage" : "version",
        `is ${release.version}, which cannot install from a live ISO. Use OKD 4.19 or later.`,
      );
    }
  },
};

export const nestedRules: Rule[] = [
  guestFitsTheHost,
  installFitsTheLifetime,
  placeIsPossible,
  namesCanResolve,
  guestNetworkIsFree,
  releaseInstallsFromAnIso,
];
