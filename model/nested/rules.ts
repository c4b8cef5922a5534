import { overlap } from "../cidr";
import { nestingObstacle, parseMachineType, type Shape } from "../clouds/gcp/machine-types";
import { imageProblems } from "../clouds/gcp/rules";
import { machineCidrOf } from "../config/schema";
import { isWildcardService } from "../plan/dns";
import { clusterNames } from "../names";
import { problem, show, warning, type Problem } from "../problems";
import type { Rule } from "../rules/rule";
import { appsDomainOf, GUEST_NETWORK } from "./plan";
import { nestedOf } from "./settings";

/** What the host needs for itself: QEMU, the tools, and two copies of the ISO. */
const HOST_SHARE = { memoryMb: 2048, diskGb: 20 };
/** What crc-org/snc gives a cluster without monitoring. */
const LEAST_SOUND_MEMORY_MB = 14336;

export function* guestProblems(guest: Shape, size: string, host: Shape): Iterable<Problem> {
  const fix = "Lower it, or choose a larger nested.host.size.";
  if (guest.vcpus > host.vcpus) {
    yield problem("nested.guest.vcpus", `is ${guest.vcpus}, but the host, ${size}, has ${host.vcpus}. ${fix}`);
  }
  const room = Math.max(0, host.memoryMb - HOST_SHARE.memoryMb);
  if (guest.memoryMb > room) {
    yield problem("nested.guest.memoryMb", `is ${guest.memoryMb}, but the host, ${size}, can spare ${room}. ${fix}`);
  }
}

const hostCanNest: Rule = {
  reads: ["nested.host", "nested.guest"],
  *check(config) {
    const { host, guest } = nestedOf(config);
    const [path, type] = ["nested.host.size", parseMachineType(host.size)];
    const obstacle = type && nestingObstacle(type);
    if (!type) {
      yield problem(path, `is ${show(host.size)}, but must be a machine type such as n2-standard-8.`);
    } else if (obstacle) {
      yield problem(path, `is ${host.size}, which ${obstacle} and so has no nested virtualisation. Use N1, N2 or C3.`);
    } else if (type.shape) {
      yield* guestProblems(guest, host.size, type.shape);
    }
    const room = host.diskGb - HOST_SHARE.diskGb;
    if (guest.diskGb > room) {
      const fix = "Lower it, or raise nested.host.diskGb.";
      yield problem("nested.guest.diskGb", `is ${guest.diskGb}, but the host's disk can spare ${room}. ${fix}`);
    }
    if (guest.memoryMb < LEAST_SOUND_MEMORY_MB) {
      yield warning("nested.guest.memoryMb", `is ${guest.memoryMb}, with which the install may not complete.`);
    }
    yield* imageProblems("nested.host.image", host.image, "debian-12");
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
    if (cloud !== "gcp") yield problem("cloud", `is ${cloud}, but a nested stack runs on gcp alone.`);
    if (architecture !== "x86_64") yield problem("architecture", `is ${architecture}, but only x86_64 can nest.`);
    if (zones.length > 1) yield problem("zones", `has ${zones.length} entries, but there is one host. Name one.`);
  },
};

const namesCanResolve: Rule = {
  reads: ["name", "baseDomain", "nested.appsDomain"],
  *check(config) {
    const [{ domain, api, apiInt }, apps] = [clusterNames(config.name, config.baseDomain), appsDomainOf(config)];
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

export const nestedRules: Rule[] = [
  hostCanNest,
  installFitsTheLifetime,
  placeIsPossible,
  namesCanResolve,
  guestNetworkIsFree,
];
