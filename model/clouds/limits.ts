// Rules that every cloud has, each with figures or keys of its own.
import { isBlock } from "../config/parse";
import { problem, type Problem } from "../problems";
import { renderCloudInit, SAMPLE_FIRST_BOOT } from "../render/cloud-init";
import type { Rule, SettingPath } from "../rules/rule";

export function userDataFits(cloud: string, mostBytes: number): Rule {
  return {
    reads: ["ssh.authorizedKeys"],
    *check({ ssh }): Iterable<Problem> {
      const bytes = Buffer.byteLength(renderCloudInit({ ...SAMPLE_FIRST_BOOT, authorizedKeys: ssh.authorizedKeys }));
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
      const value = path.split(".").reduce<unknown>((block, key) => (isBlock(block) ? block[key] : undefined), config);
      const parts = typeof value === "object" && value !== null ? Object.values(value) : [value];
      if (parts.some((part) => part !== undefined)) yield problem(path, message);
    },
  };
}
