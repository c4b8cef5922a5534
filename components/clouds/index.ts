import type * as pulumi from "@pulumi/pulumi";
import type { Plan } from "../../model/plan";
import type { Cloud } from "./cloud";

interface CloudModule {
  open(plan: Plan, opts: pulumi.InvokeOptions): Promise<Cloud>;
}

// A cloud's SDK takes long to load, so only the chosen one is.
const MODULES: Record<Plan["cloud"], string> = { aws: "./aws", openstack: "./openstack", gcp: "./gcp" };

export function openCloud(plan: Plan, opts: pulumi.InvokeOptions = {}): Promise<Cloud> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (require(MODULES[plan.cloud]) as CloudModule).open(plan, opts);
}
