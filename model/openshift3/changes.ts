// Which edits an existing 3.11 cluster can take.
import { machinesOf } from "../plan";
import { problem, type Problem } from "../problems";
import { changesSinceInstall } from "../state/fixed";
import type { FixedSettings } from "../state/fixed-values";
import type { Deployment } from "../state/schema";
import type { OpenShift3Plan } from "./plan";

/** `fixed` comes from `fixedAtInstall`. */
export function deploymentOf(plan: OpenShift3Plan, fixed: FixedSettings): Deployment {
  const { dockerGb, etcdGb } = plan.openshift3;
  return {
    fixed,
    floors: {
      "masters.count": machinesOf(plan, "master").length,
      "etcd.count": machinesOf(plan, "etcd").length,
      "openshift3.dockerGb": dockerGb,
      "openshift3.etcdGb": etcdGb,
    },
  };
}

export function* deploymentChanges(made: Deployment, plan: OpenShift3Plan, fixed: FixedSettings): Iterable<Problem> {
  const { floors } = deploymentOf(plan, fixed);
  yield* changesSinceInstall(made.fixed, fixed);
  for (const [path, value] of Object.entries(floors)) {
    const had = made.floors[path] ?? value;
    if (value < had) yield problem(path, `is ${value}, but the cluster has ${had}, and that cannot fall. Put it back.`);
  }
}
