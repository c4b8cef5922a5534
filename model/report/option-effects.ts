// Edits of a pool's options that its machines take while they run.
import { cloudReportOf } from "./clouds";
import { settingsOf, type Effect } from "./effect";
import type { Resource } from "./resources";

const NOUNS = { securityGroups: "security groups", networkTags: "network tags", instanceProfile: "instance profile" };

/** Returns nothing unless the update changes such an option, and beside that only tags. */
export function optionEffect({ action, type, machine, changed, was, willBe }: Resource): Effect | undefined {
  const { optionInputs = {}, tagInputs = [] } = cloudReportOf(type) ?? {};
  const [input = "", ...others] = changed.filter((key) => !tagInputs.includes(key));
  const option = optionInputs[input];
  if (action !== "update" || !machine || !option || others.length > 0) return undefined;
  const listOf = (value: unknown): unknown[] => [value].flat().filter(Boolean);
  // What is taken away may be what lets a pod's traffic or its calls to the cloud through.
  const takesAway = listOf(was[input]).some((value) => !listOf(willBe[input]).includes(value));
  return {
    level: takesAway ? "disruptive" : "safe",
    says: `changes the ${NOUNS[option]} of {}, with no restart`,
    name: machine,
    settings: settingsOf(machine, option),
  };
}
