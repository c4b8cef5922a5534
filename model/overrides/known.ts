// The names that each release's installer knows, after openshift/api and openshift/installer.
import { isAtLeast, type Minor, type Release } from "../release";

/** The releases that know a name. */
export interface Span {
  since?: Minor;
  until?: Minor;
  only?: Release["product"];
}

export type Names = Record<string, Span>;

/** The first release that the lists here may be incomplete for. */
const FIRST_UNLISTED: Minor = "4.23";

/** A capability is also in every baseline set from its `since` on. */
export const CAPABILITIES = {
  baremetal: { since: "4.11" },
  MachineAPI: { since: "4.11" },
  marketplace: { since: "4.11" },
  "openshift-samples": { since: "4.11" },
  Console: { since: "4.12" },
  CSISnapshot: { since: "4.12" },
  Insights: { since: "4.12" },
  Storage: { since: "4.12" },
  NodeTuning: { since: "4.13" },
  Build: { since: "4.14" },
  DeploymentConfig: { since: "4.14" },
  ImageRegistry: { since: "4.14" },
  CloudCredential: { since: "4.15" },
  OperatorLifecycleManager: { since: "4.15" },
  CloudControllerManager: { since: "4.16" },
  Ingress: { since: "4.16" },
  OperatorLifecycleManagerV1: { since: "4.18" },
  ClusterAPI: { since: "4.23" },
  CompatibilityRequirements: { since: "4.23" },
} satisfies Names;

export type Capability = keyof typeof CAPABILITIES;

export const BASELINE_SETS: Names = {
  None: {},
  vCurrent: {},
  "v4.11": { since: "4.11" },
  "v4.12": { since: "4.12" },
  "v4.13": { since: "4.13" },
  "v4.14": { since: "4.14" },
  "v4.15": { since: "4.15" },
  "v4.16": { since: "4.16" },
  "v4.17": { since: "4.17" },
  "v4.18": { since: "4.18" },
};

export const FEATURE_SETS: Names = {
  TechPreviewNoUpgrade: {},
  CustomNoUpgrade: {},
  DevPreviewNoUpgrade: { since: "4.16" },
  LatencySensitive: { until: "4.15" },
  OKD: { since: "4.22", only: "okd" },
};

export const OS_IMAGE_STREAMS: Names = {
  // Before 4.22 the installer ignores the key, and installs this all the same.
  "rhel-9": { since: "4.14", only: "ocp" },
  "rhel-10": { since: "4.22", only: "ocp" },
  "centos-10": { since: "4.22", only: "okd" },
};

export function isWithin(release: Release, { since, until, only }: Span): boolean {
  const isTooOld = since !== undefined && !isAtLeast(release, since);
  const isTooNew = until !== undefined && isAtLeast(release, until) && `${release.major}.${release.minor}` !== until;
  return !isTooOld && !isTooNew && (only ?? release.product) === release.product;
}

/** Whether the release may know keys and names that shiftyard does not. */
export function mayKnowMore(release: Release): boolean {
  return isAtLeast(release, FIRST_UNLISTED);
}
