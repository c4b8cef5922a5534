import { profileOf } from "../clouds";
import { applyKind } from "../nested/kind";
import { nestedRules } from "../nested/rules";
import { openshift3Rules } from "../openshift3/rules";
import { errorsIn, onceInstalled, type Problem } from "../problems";
import { cloudRules } from "../rules/clouds";
import { dnsRules } from "../rules/dns";
import { fullClusterRules, withoutFullCluster } from "../rules/full-cluster";
import { machineRules } from "../rules/machines";
import { networkRules } from "../rules/networks";
import { openshift4Rules } from "../rules/openshift4";
import { likeWorkers, poolRules } from "../rules/pools";
import type { Rule } from "../rules/rule";
import { withoutPoolZones } from "../rules/zones";
import { asWritten, misreadProblems } from "./misread";
import type { OwnSettings } from "./namespace";
import { parseSettings } from "./parse";
import { absent } from "./rule";
import type { Config } from "./schema";

export interface Checked {
  /** Absent if any problem is more than a warning. */
  config?: Config;
  problems: Problem[];
  /** The errors that `installed` has turned into warnings. They stand if the update installs anew after all. */
  excused?: Problem[];
}

export interface CheckOptions {
  /** Whether the cluster is installed. What would only stop its install is then a warning. */
  installed?: boolean;
}

/** Finds every problem that the settings alone can show. */
export function checkSettings(given: OwnSettings, { installed }: CheckOptions = {}): Checked {
  const { misread = [] } = given;
  const own = applyKind({ ...given, settings: asWritten(given.settings, misread, installed) });
  const { config, problems: unreadable, broken } = parseSettings(own.settings);
  const canRun = ({ reads }: Rule): boolean =>
    !reads.some((path) => broken.some((bad) => `${path}.`.startsWith(`${bad}.`) || bad.startsWith(`${path}.`)));
  // Until `version` is right, the other settings are taken for those of OpenShift 4.
  const is3 = !broken.includes("version") && config.version.major === 3;
  const profile = broken.includes("cloud") ? undefined : profileOf(config);
  const shaping = [...machineRules, ...(profile ? cloudRules(config) : [])];
  const isFullCluster = !is3 && config.kind !== "nested";
  const rules: Rule[] = [
    ...(is3 ? [] : openshift4Rules),
    ...(broken.includes("version") ? [] : openshift3Rules(config)),
    ...networkRules,
    ...dnsRules,
    ...shaping,
    ...(isFullCluster
      ? [...poolRules, ...likeWorkers(shaping), ...fullClusterRules, ...(profile?.fullClusterRules ?? [])]
      : withoutFullCluster(is3 ? "3.11" : "a nested stack")),
    ...(is3 && profile ? withoutPoolZones(config) : []),
    ...(broken.includes("kind") ? [] : kindRules(config.kind, profile?.nestedRules)),
  ];
  const conflicts = rules.filter(canRun).flatMap((rule) => [...rule.check(config)]);
  const others = [...unreadable, ...conflicts];
  const found = [...own.problems, ...misreadProblems(misread, others), ...others];
  const problems = installed ? found.map(onceInstalled) : found;
  if (errorsIn(problems).length > 0) return { problems };
  return { config, problems, excused: installed ? errorsIn(found) : undefined };
}

function kindRules(kind: Config["kind"], ofTheCloud: Rule[] = []): Rule[] {
  return kind === "nested"
    ? [...ofTheCloud, ...nestedRules]
    : [absent("nested", "is set, but kind is not nested. Set that, or remove it.")];
}
