import { CLUSTER_TAG, clusterLabel } from "../../../model/names";
import type { Plan } from "../../../model/plan";

export function tagsFor(plan: Plan, name: string): Record<string, string> {
  return { ...plan.tags, Name: name, [CLUSTER_TAG]: clusterLabel(plan) };
}
