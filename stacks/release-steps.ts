// The steps that every install of OpenShift 4 has, whichever host runs them.
import * as pulumi from "@pulumi/pulumi";
import type { RemoteStep } from "../components";
import type { RunsSteps } from "../components/host";
import { readLogins } from "../model/config/credentials";
import { digest } from "../model/digest";
import { bastionOf, type Plan } from "../model/plan";
import { ARCHITECTURES, RELEASE_REGISTRY, signatureOf } from "../model/release";
import { loginFor, type Secrets } from "../model/secrets";
import { firstBootChecks } from "../model/plan/first-boot-checks";
import type { Identified } from "./outputs";

export type After = pulumi.Input<pulumi.Resource>[];

/** The installer says nothing for up to 45 minutes while it waits. */
export const INSTALLER_SILENCE_SECONDS = 50 * 60;
/** For a program to say what it found, once its deadline has passed. */
export const REPORT_SECONDS = 2 * 60;

export function installTools(
  host: RunsSteps,
  plan: Plan,
  after: After = [],
): { step: RemoteStep; coreosStream: pulumi.Output<unknown> } {
  const { downloads, release, architecture, timeouts } = plan;
  const step = host.run("tools", {
    work: { playbook: "tools" },
    vars: {
      tools_downloads: downloads,
      ...(plan.nodeSettings.fips && fipsTools(plan)),
      tools_signature: signatureOf(release, architecture, downloads.url),
      tools_version: release.version,
      tools_architecture: ARCHITECTURES[architecture],
    },
    after: [host.prepared, ...after],
    // curl gives up on a stalled download by itself, and is silent during a slow one.
    silenceSeconds: timeouts.step,
    advice: `Check that ${release.version} is a published release, and that the ${bastionOf(plan).name} can reach ${downloads.url}.`,
  });
  return { step, coreosStream: pulumi.jsonParse(step.result) };
}

/** The step `services` has given this installer the usual name. */
function fipsTools({ downloads, architecture }: Plan): object {
  const installer = `openshift-install-rhel9-${ARCHITECTURES[architecture].go}.tar.gz`;
  const archives = [
    { file: installer, program: "openshift-install-fips" },
    { file: downloads.client, program: "oc" },
  ];
  return { tools_downloads: { ...downloads, installer }, tools_archives: archives };
}

export function preflight(
  host: RunsSteps,
  { plan, secrets, installed }: { plan: Plan; secrets: Secrets; installed?: object },
  records: pulumi.Input<{ name: string; address: string; reverse: boolean }[]>,
  after: After,
): RemoteStep {
  const { mirror } = plan;
  const existing = mirror?.volumeGb ? undefined : mirror;
  const login = existing
    ? loginFor(secrets.pullSecret, existing.repository)
    : readLogins(secrets.pullSecret).auths[RELEASE_REGISTRY]?.auth;
  return host.run("preflight", {
    work: { playbook: "preflight" },
    vars: {
      preflight_records: records,
      preflight_domain: plan.names.domain,
      preflight_reverse_zones: plan.dns.reverse,
      preflight_registry: existing?.registry ?? RELEASE_REGISTRY,
      preflight_site: firstBootChecks(plan),
    },
    unhashedVars: { preflight_installed: installed !== undefined },
    files: {
      "registry-login": pulumi.secret(login ?? ""),
      // With this the step runs again, and so tries a new proxy or trust bundle before the nodes get it.
      egress: pulumi.secret(digest([secrets.proxy, plan.noProxy, plan.trustBundle])),
    },
    after,
    advice: "Correct what the lines above name, and run pulumi up again.",
  });
}

export function awaitInstall(host: RunsSteps, plan: Plan, after: After): RemoteStep {
  return host.run("install-complete", {
    work: { program: "await_install" },
    after,
    deadlineSeconds: plan.timeouts.install,
    graceSeconds: REPORT_SECONDS,
    silenceSeconds: INSTALLER_SILENCE_SECONDS,
    advice: "Run pulumi up to wait on. On the bastion, see: sudo oc get clusteroperators",
  });
}

/** Carries edits of the SSH keys and the pull secret to the nodes. */
export function rotate(host: RunsSteps, { plan, secrets, keys }: Identified, after: After): RemoteStep {
  return host.run("rotate", {
    work: { program: "rotate" },
    vars: { keys: [keys.deploy.publicKey, ...plan.ssh.authorizedKeys], reinstall: plan.reinstall },
    files: { "pull-secret": pulumi.secret(secrets.pullSecret) },
    after,
    graceSeconds: REPORT_SECONDS,
    silenceSeconds: plan.timeouts.step + REPORT_SECONDS,
    advice: "Correct what the lines above name, and run pulumi up again.",
  });
}

/** A step that handles a secret does nothing else, since an error would quote all that it printed. */
export function readCredentials(host: RunsSteps, plan: Plan, after: After, vars?: pulumi.Inputs): RemoteStep {
  return host.run("credentials", {
    work: { program: "credentials" },
    vars,
    after,
    secretResult: true,
    advice: `Check that the installer's folder is on the ${bastionOf(plan).name}.`,
  });
}
