// Rules that several clouds have, each with figures or keys of its own.
import { prefixOf } from "../cidr";
import type { CommonConfig } from "../config/common";
import { machineCidrOf } from "../config/network-settings";
import type { PathIn, RuleFor } from "../config/rule";
import { flatWorkerCapacity, LONGEST_FLAT_PREFIX } from "../plan/addresses";
import { problem, show, warning, type Problem } from "../problems";
import { renderCloudInit, SAMPLE_FIRST_BOOT, type FirstBoot } from "../render/cloud-init";

export function userDataFits(
  cloud: string,
  mostBytes: number,
  render: (boot: FirstBoot) => string = renderCloudInit,
): RuleFor<CommonConfig> {
  return {
    reads: ["ssh.authorizedKeys"],
    *check({ ssh }): Iterable<Problem> {
      const bytes = Buffer.byteLength(render({ ...SAMPLE_FIRST_BOOT, authorizedKeys: ssh.authorizedKeys }));
      if (bytes > mostBytes) {
        yield problem(
          "ssh.authorizedKeys",
          `makes the bastion's user data ${bytes} bytes long, but ${cloud} allows ${mostBytes}. ` +
            "List fewer keys, or Ed25519 keys, which are short.",
        );
      }
    },
  };
}

export function zonesMatch(pattern: RegExp, example: string): RuleFor<CommonConfig> {
  return {
    reads: ["zones"],
    *check({ zones = [] }): Iterable<Problem> {
      for (const [index, zone] of zones.entries()) {
        if (!pattern.test(zone)) {
          yield problem(`zones[${index}]`, `is ${show(zone)}, but must be a zone's name, such as ${example}.`);
        }
      }
    },
  };
}

/** For a new network with one subnet. `path` is the setting that `existing` reads. */
export function flatNetworkFits<C extends CommonConfig>(
  path: PathIn<C>,
  existing: (config: C) => string | undefined,
): RuleFor<C, PathIn<C> | PathIn<CommonConfig>> {
  return {
    reads: [path, "network.machineCidr", "workers.count"],
    *check(config): Iterable<Problem> {
      const cidr = machineCidrOf(config);
      const { count } = config.workers;
      if (existing(config)) return;
      if (prefixOf(cidr) > LONGEST_FLAT_PREFIX) {
        const least = `a new network must be a /${LONGEST_FLAT_PREFIX} or larger`;
        yield problem("network.machineCidr", `is ${cidr}, but ${least}.`);
      } else if (flatWorkerCapacity(cidr) < count) {
        const room = `${cidr} has room for ${flatWorkerCapacity(cidr)}`;
        yield problem("workers.count", `is ${count}, but ${room}. Use a larger network.machineCidr.`);
      }
    },
  };
}

/** Warns of an image that the nodes would not find in the mirror. `isStock` reads the settings in `block`. */
export function imageIsMirrored<C extends CommonConfig>(
  path: PathIn<C>,
  block: PathIn<C>,
  isStock: (config: C) => boolean,
): RuleFor<C, PathIn<C> | "mirror.repository"> {
  return {
    reads: ["mirror.repository", block],
    *check(config): Iterable<Problem> {
      if (config.mirror.repository && isStock(config)) {
        yield warning(path, "is not set, so the nodes pull that image from the internet, and not from the mirror.");
      }
    },
  };
}
