import { CLOUDS } from "../clouds";
import { errorsIn, type Problem } from "../problems";
import { clusterRules } from "../rules/cluster";
import { dnsRules } from "../rules/dns";
import { machineRules } from "../rules/machines";
import { networkRules } from "../rules/networks";
import type { Rule } from "../rules/rule";
import type { OwnSettings } from "./namespace";
import { parseSettings } from "./parse";
import type { Config } from "./schema";

export interface Checked {
  /** Absent if any problem is more than a warning. */
  config?: Config;
  problems: Problem[];
}

/** Finds every problem that the settings alone can show. */
export function checkSettings(own: OwnSettings): Checked {
  const { config, problems: unreadable, broken } = parseSettings(own.settings);
  const canRun = ({ reads }: Rule): boolean =>
    !reads.some((path) => broken.some((bad) => `${path}.`.startsWith(`${bad}.`) || bad.startsWith(`${path}.`)));
  const cloudRules = broken.includes("cloud") ? [] : CLOUDS[config.cloud].rules;
  const rules = [...clusterRules, ...networkRules, ...dnsRules, ...machineRules, ...cloudRules];
  const conflicts = rules.filter(canRun).flatMap((rule) => [...rule.check(config)]);
  const problems = [...own.problems, ...unreadable, ...conflicts];
  return errorsIn(problems).length > 0 ? { problems } : { config, problems };
}
