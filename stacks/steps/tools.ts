// The step that brings the installer and oc.
import type { RemoteStep } from "../../components";
import type { RunsSteps } from "../../components/host";
import { bastionOf, type Plan } from "../../model/plan";
import { ARCHITECTURES, coreosStreamOf, signatureOf } from "../../model/release";
import type { Cluster } from "../load/types";
import type { Order } from "./limits";

/**
 * Its result is one architecture's part of the installer's CoreOS stream. `fipsMode` is the step that checks for that
 * mode, without which the FIPS installer does not run.
 */
export function installTools(
  { plan, known }: Cluster,
  host: RunsSteps,
  { after, fipsMode }: Order & { fipsMode?: RemoteStep },
): RemoteStep {
  const { downloads, release, architecture, timeouts } = plan;
  const { fips } = plan.nodeSettings;
  const stream = coreosStreamOf(release, known.state?.installation?.version, plan.installOverrides?.osImageStream);
  return host.run("tools", {
    work: { playbook: "tools" },
    vars: {
      tools_downloads: downloads,
      ...(fips && fipsTools(plan)),
      tools_signature: signatureOf(release, architecture, downloads.url),
      tools_stream_options: stream ? [`--stream=${stream}`] : [],
      tools_version: release.version,
      tools_architecture: ARCHITECTURES[architecture],
    },
    after: [host.prepared, fips ? fipsMode : undefined, after],
    // curl gives up on a stalled download by itself, and is silent during a slow one.
    silenceSeconds: timeouts.step,
    advice: `Check that ${release.version} is a published release, and that the ${bastionOf(plan).name} can reach ${downloads.url}.`,
  });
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
