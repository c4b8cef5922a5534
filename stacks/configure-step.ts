// The step that makes a running cluster follow its settings.
import * as pulumi from "@pulumi/pulumi";
import type { Bastion, RemoteStep } from "../components";
import { renderAccess } from "../model/render/access";
import { MANAGED, runningMachineConfigs } from "../model/render/machine-configs";
import type { Admitted } from "./admit";
import { REPORT_SECONDS, type After } from "./release-steps";

/** It is there without any setting too, so that it can take back what a failed update has left. */
export function configure(bastion: Bastion, { plan, secrets }: Admitted, after: After): RemoteStep {
  const { objects, ...access } = renderAccess(plan, secrets.access ?? { login: {}, certificates: {} });
  const wanted = { ...access, objects: [...objects, ...runningMachineConfigs(plan)] };
  return bastion.run("configure", {
    work: { program: "configure" },
    vars: { labels: MANAGED },
    files: { "wanted.json": pulumi.secret(JSON.stringify(wanted)) },
    after,
    deadlineSeconds: plan.timeouts.upgrade,
    graceSeconds: REPORT_SECONDS,
    silenceSeconds: plan.timeouts.upgrade + REPORT_SECONDS,
    advice: `Correct what the lines above name, and run pulumi up again. On the bastion, see: sudo oc get machineconfigpools,clusteroperators`,
  });
}
