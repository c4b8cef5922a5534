// Rules that several clouds have, each with figures or keys of its own.
import { flatWorkerCapacity, LONGEST_FLAT_PREFIX } from "../plan/addresses";
import { prefixOf } from "../cidr";
import { valueAt } from "../config/parse";
import { machineCidrOf, type Config } from "../config/schema";
import { NODE_POOLS } from "../names";
import { problem, show, type Problem } from "../problems";
import { renderCloudInit, SAMPLE_FIRST_BOOT, type FirstBoot } from "../render/cloud-init";
import type { Rule, SettingPath } from "../rules/rule";

const OPENSTACK_ONLY: SettingPath[] = [
  "loadBalancer.address",
  "dns.servers",
  "network.addresses",
  "network.dhcp",
  "network.mtu",
  "bastion.zone",
  ...NODE_POOLS.map((pool) => `${pool}.zones` as const),
];

export function userDataFits(
  cloud: string,
  mostBytes: number,
  render: (boot: FirstBoot) => string = renderCloudInit,
): Rule {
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

/** Refuses a setting that this cloud would drop in silence. */
export function absent(path: SettingPath, message: string): Rule {
  return {
    reads: [path],
    *check(config): Iterable<Problem> {
      const value = valueAt(config, path.split("."));
      const parts = typeof value === "object" && value !== null ? Object.values(value) : [value];
      if (parts.some((part) => part !== undefined)) yield problem(path, message);
    },
  };
}

export function openstackOnly(cloud: Config["cloud"]): Rule[] {
  return OPENSTACK_ONLY.map((path) => absent(path, `is for OpenStack, but cloud is ${cloud}. Remove it.`));
}

export function zonesMatch(pattern: RegExp, example: string): Rule {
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
export function flatNetworkFits(path: SettingPath, existing: (config: Config) => string | undefined): Rule {
  return {
    reads: [path, "network.machineCidr", "workers.count"],
    *check(config): Iterable<Problem> {
      const [cidr, { count }] = [machineCidrOf(config), config.workers];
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
