import { CLUSTER_TAG, clusterLabel } from "../../../model/names";
import type { Plan } from "../../../model/plan";

const MOST_ZONE_TAGS = 10;

export function tagsFor(plan: Plan, name: string): Record<string, string> {
  return { ...plan.tags, Name: name, [CLUSTER_TAG]: clusterLabel(plan) };
}

/** Route 53 takes ten tags in a call, and the provider sends them all in one. */
export function zoneTagsFor(plan: Plan, name: string): Record<string, string> {
  const own = tagsFor({ ...plan, tags: {} }, name);
  const users = Object.entries(plan.tags).sort(([a], [b]) => a.localeCompare(b, "en"));
  return { ...Object.fromEntries(users.slice(0, MOST_ZONE_TAGS - Object.keys(own).length)), ...own };
}

export function cloudProviderTag(plan: Plan): string {
  return `kubernetes.io/cluster/${clusterLabel(plan)}`;
}

/** By these the cloud provider of 3.11 knows the cluster's nodes, their groups, and the subnets for load balancers. */
export function cloudProviderTags(plan: Plan): Record<string, string> {
  return plan.release.major === 3 ? { [cloudProviderTag(plan)]: "owned" } : {};
}
