// Which edits an existing 3.11 cluster can take.
import { identityOf, settledChanges, settledOf, type FixedSettings } from "../state/nfs-volume";
import { machinesOf } from "../plan";
import { problem, type Problem } from "../problems";
import type { Deployment } from "../state/schema";
import type { OpenShift3Plan } from "./plan";

export function openshift3IdentityOf(plan: OpenShift3Plan, zones: string[]): FixedSettings {
  const { suffixes, fronts } = plan.openshift3;
  const shared = Object.entries(identityOf(plan, zones)).filter(([path]) => path !== "masters.count");
  return {
    ...Object.fromEntries(shared),
    "etcd.count": machinesOf(plan, "etcd").length > 0 ? "above 0" : "0",
    "nfs.enabled": String(plan.nfs.enabled),
    "loadBalancer.enabled": String(fronts.api !== "master-0"),
    "aws.publicNodes": String(plan.aws.publicNodes ?? false),
    "dns.privateSuffix": suffixes.private || "none",
    "dns.publicSuffix": suffixes.public || "none",
  };
}

export function deploymentOf(plan: OpenShift3Plan): Deployment {
  const { versions, sdn, dockerGb, etcdGb } = plan.openshift3;
  const any = (role: "infra" | "worker"): string => (machinesOf(plan, role).length > 0 ? "above 0" : "0");
  return {
    settled: {
      ...settledOf(plan),
      version: plan.release.version,
      "openshift3.type": versions.type,
      "openshift3.sdn": sdn,
      // The masters do the work of a pool that is empty.
      "infra.count": any("infra"),
      "workers.count": any("worker"),
    },
    floors: {
      "masters.count": machinesOf(plan, "master").length,
      "etcd.count": machinesOf(plan, "etcd").length,
      "openshift3.dockerGb": dockerGb,
      "openshift3.etcdGb": etcdGb,
    },
  };
}

export function* deploymentChanges(made: Deployment, plan: OpenShift3Plan): Iterable<Problem> {
  const { settled, floors } = deploymentOf(plan);
  yield* settledChanges(made.settled, settled);
  for (const [path, value] of Object.entries(floors)) {
    const had = made.floors[path] ?? value;
    if (value < had) yield problem(path, `is ${value}, but the cluster has ${had}, and that cannot fall. Put it back.`);
  }
}
