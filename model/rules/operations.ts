// What the settings alone can show.
import { absent } from "../clouds/limits";
import { pathText } from "../config/parse";
import { didYouMean } from "../config/values";
import { problem } from "../problems";
import { machineNames } from "./machines";
import type { Rule } from "./rule";

const rebuiltExist: Rule = {
  reads: ["rebuild", "version", "masters", "etcd", "infra", "workers", "pools", "bastion.count"],
  *check(config) {
    const names = machineNames(config).filter((name) => name !== "bootstrap");
    for (const name of Object.keys(config.rebuild).filter((given) => !names.includes(given))) {
      yield problem(pathText(["rebuild", name]), `is not a machine of this cluster.${didYouMean(name, names)}`);
    }
  },
};

const oneWayToUpgrade: Rule = {
  reads: ["upgrade", "version"],
  *check({ upgrade: { via, image }, version }) {
    if (via && image)
      yield problem("upgrade.via", "cannot go with upgrade.image. Upgrade one minor release at a time.");
    if (via && version.product === "okd") yield problem("upgrade.via", "is for EUS releases, which OKD does not have.");
  },
};

export const upkeepRules: Rule[] = [rebuiltExist, oneWayToUpgrade];

/** For the kinds of stack that have none of this. */
export function withoutUpkeep(kind: string): Rule[] {
  const paths = ["pools", "workers.without", "rebuild", "stopped", "backup", "upgrade"] as const;
  return paths.map((path) => absent(path, `does not apply to ${kind}. Remove it.`));
}
