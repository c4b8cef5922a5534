// Which optional parts of OpenShift a cluster is installed with.
import { isAtLeast } from "../release";
import { CAPABILITIES, type Capability } from "./known";
import type { OverrideValues } from "./schema";

/** A set that has no release in its name, such as vCurrent, is taken to hold everything. */
export function leavesOut(values: OverrideValues | undefined, capability: Capability): boolean {
  const { baselineCapabilitySet: set = "", additionalEnabledCapabilities: added = [] } = values?.capabilities ?? {};
  if (added.includes(capability)) return false;
  const [, major, minor] = /^v(\d+)\.(\d+)$/.exec(set) ?? [];
  if (major === undefined) return set === "None";
  return !isAtLeast({ major: Number(major), minor: Number(minor) }, CAPABILITIES[capability].since);
}
