// How resources are named and marked. In GCP a name is an ID, and must be unique in its project.
import { clusterLabel } from "../../../model/names";
import type { Plan } from "../../../model/plan";

export const CLUSTER_LABEL = "shiftyard-cluster";
export const GENERATION_LABEL = "shiftyard-generation";

/** The name in the cloud of the resource that Pulumi calls `name`. */
export function cloudName(plan: Plan, name: string): string {
  return name.startsWith(plan.name) ? (plan.gcp.prefix ?? plan.name) + name.slice(plan.name.length) : name;
}

export function described(plan: Plan, name: string): { name: string; description: string } {
  return { name: cloudName(plan, name), description: `shiftyard ${clusterLabel(plan)}` };
}

/** A label cannot hold a dot. */
export function labelsFor(plan: Plan): Record<string, string> {
  return { ...plan.tags, [CLUSTER_LABEL]: clusterLabel(plan).replaceAll(".", "_") };
}

/** Picks the cluster's own from a list of Compute Engine's resources. */
export function clusterFilter(plan: Plan): string {
  return `labels.${CLUSTER_LABEL} = ${labelsFor(plan)[CLUSTER_LABEL]}`;
}
