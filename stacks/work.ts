// What the bastion's steps are given, in short.
import { allAnsibleFiles } from "../components/step-files";
import { rmcImageOf } from "../model/clouds/openstack/options";
import { digest } from "../model/digest";
import type { Plan } from "../model/plan";
import { masked, type Secrets } from "../model/secrets";

/** Changes when an update has work for the bastion. It leaves out only what is known to concern the cloud alone. */
export function workDigest(plan: Plan, secrets: Secrets): string {
  const cloudOnly = [
    "adminCidrs",
    "allow",
    "firewall",
    "tags",
    "zones",
    "coreosImage",
    "bastionImage",
    "nodeImage",
    "timeouts",
    "onDestroy",
    "aws",
    "gcp",
  ];
  const inPart = ["machines", "nfs", "ssh", "dns", "openstack", "reinstall", "rebuild", "upgrade"];
  return digest([
    Object.entries(plan).filter(([key]) => ![...cloudOnly, ...inPart].includes(key)),
    plan.machines.map(({ name }) => name),
    plan.services.firewall && [plan.adminCidrs, plan.allow],
    plan.dns.servers,
    rmcImageOf(plan),
    plan.nfs.sizeGb,
    plan.ssh.authorizedKeys,
    masked(secrets).proxy,
    allAnsibleFiles(),
  ]);
}
