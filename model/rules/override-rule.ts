// What the rules about `install.overrides` share. It cannot change after the install, while `version` rises, so they
// find only problems of the install.
import type { Config } from "../config/schema";
import { didYouMean } from "../config/values";
import { isWithin, mayKnowMore, type Names, type Span } from "../overrides/known";
import { readOverrides, type OverrideValues } from "../overrides/schema";
import { installProblem, show, warning, type Problem } from "../problems";
import type { Release } from "../release";
import type { Rule, SettingPath } from "./rule";

/** The rule is left out while a value in the overrides is malformed, so one mistake gives one message. */
export function overrideRule(
  reads: SettingPath[],
  check: (values: OverrideValues, config: Config) => Iterable<Problem>,
): Rule {
  return {
    reads: ["install.overrides", ...reads],
    *check(config): Iterable<Problem> {
      const { values } = readOverrides(config.install.overrides);
      if (values) yield* check(values, config);
    },
  };
}

/** The path of a key inside the overrides. */
export function inOverrides(key: string): string {
  return `install.overrides.${key}`;
}

/** Refuses a name that the release's installer does not know. */
export function* nameProblems(key: string, name: string, names: Names, release: Release): Iterable<Problem> {
  const path = inOverrides(key);
  const span = Object.hasOwn(names, name) ? names[name] : undefined;
  if (span) {
    if (!isWithin(release, span)) yield installProblem(path, `is ${name}, which ${needs(span)}.`);
    return;
  }
  const all = Object.keys(names);
  const known = all.filter((other) => isWithin(release, names[other] ?? {}));
  const hint = didYouMean(name, known) || (known.length > 0 ? ` Known there: ${known.join(", ")}.` : " Remove it.");
  const differsInCase = all.some((other) => other.toLowerCase() === name.toLowerCase());
  if (mayKnowMore(release) && !differsInCase) {
    yield warning(path, `is ${show(name)}, which shiftyard does not know in ${release.version}.${hint}`);
  } else {
    yield installProblem(path, `is ${show(name)}, which ${release.version} does not know.${hint}`);
  }
}

function needs({ since, until, only }: Span): string {
  const product = only ? { ocp: "OpenShift ", okd: "OKD " }[only] : "";
  return until ? `ended with ${until}` : `needs ${product}${since} or later`;
}
