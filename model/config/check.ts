import { CLOUDS } from "../clouds";
import { absent } from "../clouds/limits";
import { applyKind } from "../nested/kind";
import { nestedRules } from "../nested/rules";
import { openshift3Rules } from "../openshift3/rules";
import { errorsIn, type Problem } from "../problems";
import { dnsRules } from "../rules/dns";
import { machineRules } from "../rules/machines";
import { networkRules } from "../rules/networks";
import { openshift4Rules } from "../rules/openshift4";
import { likeWorkers, poolRules } from "../rules/pools";
import type { Rule } from "../rules/rule";
import { siteRules, withoutSite } from "../rules/full-cluster";
import { upkeepRules, withoutUpkeep } from "../rules/operations";
import type { OwnSettings } from "./namespace";
import { parseSettings } from "./parse";
import type { Config } from "./schema";

export interface Checked {
  /** Absent if any problem is more than a warning. */
  config?: Config;
  problems: Problem[];
}

/** Finds every problem that the settings alone can show. */
export function checkSettings(given: OwnSettings): Checked {
  const own = applyKind(given);
  const { config, problems: unreadable, broken } = parseSettings(own.settings);
  const canRun = ({ reads }: Rule): boolean =>
    !reads.some((path) => broken.some((bad) => `${path}.`.startsWith(`${bad}.`) || bad.startsWith(`${path}.`)));
  // Until `version` is right, the other settings are taken for those of OpenShift 4.
  const is3 = !broken.includes("version") && config.version.major === 3;
  const shaping = [...machineRules, ...(broken.includes("cloud") ? [] : cloudRules(config.cloud))];
  const rules = [
    ...(is3 ? [] : openshift4Rules),
    ...(broken.includes("version") ? [] : openshift3Rules(config)),
    ...[...networkRules, ...dnsRules, ...shaping],
    ...(is3 || config.kind === "nested"
      ? [withoutUpkeep, withoutSite].flatMap((without) => without(is3 ? "3.11" : "a nested stack"))
      : [...poolRules, ...likeWorkers(shaping), ...upkeepRules, ...siteRules]),
    ...(broken.includes("kind") ? [] : kindRules(config.kind)),
  ];
  const conflicts = rules.filter(canRun).flatMap((rule) => [...rule.check(config)]);
  const problems = [...own.problems, ...unreadable, ...conflicts];
  return errorsIn(problems).length > 0 ? { problems } : { config, problems };
}

function cloudRules(cloud: Config["cloud"]): Rule[] {
  const blocks = [
    ["aws", "AWS"],
    ["openstack", "OpenStack"],
    ["gcp", "GCP"],
  ] as const;
  const foreign = blocks.filter(([key]) => key !== cloud);
  return [
    ...CLOUDS[cloud].rules,
    ...foreign.map(([key, title]) => absent(key, `is for ${title}, but cloud is ${cloud}. Remove it.`)),
  ];
}

function kindRules(kind: Config["kind"]): Rule[] {
  return kind === "nested"
    ? nestedRules
    : [absent("nested", "is set, but kind is not nested. Set that, or remove it.")];
}
