// What the installer would refuse in `install.overrides`, or drop without taking effect.
import { pathText } from "../config/paths";
import { didYouMean } from "../config/values";
import { FEATURE_SETS, isWithin, mayKnowMore, OS_IMAGE_STREAMS } from "../overrides/known";
import { readOverrides } from "../overrides/schema";
import { installProblem, warning } from "../problems";
import { isAtLeast } from "../release";
import { inOverrides, nameProblems, overrideRule } from "./override-rule";
import type { Rule } from "./rule";

const CUSTOM = "CustomNoUpgrade";

const valuesAreWellFormed: Rule = {
  reads: ["install.overrides"],
  *check({ install }) {
    for (const { path, message } of readOverrides(install.overrides).faults) {
      yield installProblem(inOverrides(pathText(path)), message);
    }
  },
};

/** The installer stops at an unknown key from 4.22 on. Before that, it installs a cluster without it. */
const keysAreKnown: Rule = {
  reads: ["install.overrides", "version"],
  *check({ install, version }) {
    const report = mayKnowMore(version) ? warning : installProblem;
    for (const { path, siblings } of readOverrides(install.overrides).unknownKeys) {
      const hint = didYouMean(String(path.at(-1)), siblings) || ` Allowed here: ${siblings.join(", ")}.`;
      yield report(inOverrides(pathText(path)), `unknown key.${hint}`);
    }
  },
};

const featuresExist = overrideRule(["version"], function* ({ featureSet, featureGates = [] }, { version }) {
  if (featureSet) yield* nameProblems("featureSet", featureSet, FEATURE_SETS, version);
  if (featureGates.length > 0 && featureSet !== CUSTOM) {
    yield installProblem(inOverrides("featureGates"), `needs featureSet: ${CUSTOM}. Set that, or remove the gates.`);
  }
});

const streamExists = overrideRule(["version"], function* (values, { version }) {
  const { osImageStream, featureSet = "", featureGates = [] } = values;
  if (!osImageStream) return;
  yield* nameProblems("osImageStream", osImageStream, OS_IMAGE_STREAMS, version);
  const isPreview = osImageStream === "rhel-10" && isWithin(version, { since: "4.22", until: "4.22", only: "ocp" });
  const isOpen =
    featureSet.endsWith("PreviewNoUpgrade") ||
    featureGates.some(({ gate, enabled }) => gate === "OSStreams" && enabled);
  if (isPreview && !isOpen) {
    const fix = "Set featureSet: TechPreviewNoUpgrade, or use a later release.";
    yield installProblem(inOverrides("osImageStream"), `is rhel-10, which is only a preview in 4.22. ${fix}`);
  }
});

const sourcePoliciesApply = overrideRule(["version"], function* ({ imageDigestSources = [] }, { version }) {
  for (const [index, { mirrors = [], sourcePolicy }] of imageDigestSources.entries()) {
    if (!sourcePolicy) continue;
    const path = inOverrides(`imageDigestSources[${index}].sourcePolicy`);
    if (mirrors.length === 0) yield installProblem(path, "is set, but that source has no mirrors. Add one.");
    else if (!isAtLeast(version, "4.21")) yield warning(path, "came with 4.21. An older installer may ignore it.");
  }
});

export const overrideRules: Rule[] = [
  valuesAreWellFormed,
  keysAreKnown,
  featuresExist,
  streamExists,
  sourcePoliciesApply,
];
