// The step that makes a running cluster follow its settings.
import * as pulumi from "@pulumi/pulumi";
import type { Bastion, NestedHost, RemoteStep } from "../components";
import type { Plan } from "../model/plan";
import { renderAccess } from "../model/render/access";
import { renderEgress } from "../model/render/egress";
import { MANAGED, runningMachineConfigs } from "../model/render/machine-configs";
import type { Admitted } from "./admit";
import type { Pulling } from "./mirror-steps";
import type { AdmittedNested } from "./nested-admit";
import { REPORT_SECONDS, type After } from "./release-steps";

/** It is there without any setting too, so that it can take back what a failed update has left. */
export function configure(
  bastion: Bastion,
  { plan, secrets }: Admitted,
  pulling: pulumi.Output<Pulling>,
  after: After,
): RemoteStep {
  const { objects, ...access } = renderAccess(plan, secrets.access ?? { login: {}, certificates: {} });
  const wanted = pulling.apply(({ trustBundle }) => ({
    ...access,
    objects: [...objects, ...runningMachineConfigs(plan)],
    egress: renderEgress(plan, secrets, trustBundle),
  }));
  return bastion.run("configure", {
    work: { program: "configure" },
    vars: { labels: MANAGED },
    files: { "wanted.json": pulumi.secret(pulumi.jsonStringify(wanted)) },
    after,
    ...rolloutLimits(plan),
    advice: adviceOn("bastion"),
  });
}

/** Of all those settings, a nested stack has only `trustBundle`. */
export function configureGuest(host: NestedHost, { plan, secrets }: AdmittedNested, after: After): RemoteStep {
  return host.run("configure", {
    work: { program: "configure_guest" },
    vars: { reinstall: plan.reinstall },
    files: { "egress.json": JSON.stringify(renderEgress(plan, secrets, plan.trustBundle)) },
    after,
    ...rolloutLimits(plan),
    advice: adviceOn("host"),
  });
}

function rolloutLimits({ timeouts }: Plan): Record<"deadlineSeconds" | "graceSeconds" | "silenceSeconds", number> {
  return {
    deadlineSeconds: timeouts.upgrade,
    graceSeconds: REPORT_SECONDS,
    silenceSeconds: timeouts.upgrade + REPORT_SECONDS,
  };
}

function adviceOn(host: string): string {
  return `Correct what the lines above name, and run pulumi up again. On the ${host}, see: sudo oc get machineconfigpools,clusteroperators`;
}
