import { CLUSTER_TAG } from "../../../model/clouds/aws-rules";
import type { Plan } from "../../../model/plan";

export function tagsFor(plan: Plan, name: string): Record<string, string> {
  return { ...plan.tags, Name: name, [CLUSTER_TAG]: plan.names.domain };
}
