import { CLUSTER_TAG, clusterLabel } from "../../../model/names";
import type { Plan } from "../../../model/plan";

/** For servers and volumes. */
export function metadataFor(plan: Plan): Record<string, string> {
  return { ...plan.tags, [CLUSTER_TAG]: clusterLabel(plan) };
}

/** For Neutron, whose tags are single words. Without any, the cloud need not have them at all. */
export function labelled(plan: Plan, name: string): { name: string; description: string; tags?: string[] } {
  const tags = Object.entries(plan.tags).map(([key, value]) => `${key}=${value}`);
  return { name, description: `shiftyard ${clusterLabel(plan)}`, tags: tags.length > 0 ? tags.sort() : undefined };
}
