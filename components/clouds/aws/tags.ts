import { CLUSTER_TAG, clusterLabel } from "../../../model/names";
import type { Plan } from "../../../model/plan";

export function tagsFor(plan: Plan, name: string): Record<string, string> {
  return { ...plan.tags, Name: name, [CLUSTER_TAG]: clusterLabel(plan) };
}

export function cloudProviderTag(plan: Plan): string {
  return `kubernetes.io/cluster/${clusterLabel(plan)}`;
}

/** By these the cloud provider of 3.11 knows the cluster's nodes, their groups, and the subnets for load balancers. */
export function cloudProviderTags(plan: Plan): Record<string, string> {
  return plan.release.major === 3 ? { [cloudProviderTag(plan)]: "owned" } : {};
}
