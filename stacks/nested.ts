// A single-node cluster for development: a libvirt guest, installed by bootstrap-in-place, inside one cloud machine.
import { NestedHost } from "../components";
import { loadNested } from "./load/nested";
import type { Request } from "./load/types";
import type { Built } from "./output-types";
import { createPlainNetwork } from "./parts/network";
import { finishNested } from "./state/nested";
import { configureGuest, rotateKeys } from "./steps/configure";
import { readCredentials } from "./steps/install";
import { awaitGuest, chooseInstaller, startGuest } from "./steps/nested";
import { runGuestPreflight } from "./steps/preflight";
import { installTools } from "./steps/tools";

export async function nested(request: Request): Promise<Built> {
  const cluster = await loadNested(request);
  const { nameOf, opts, transform } = cluster.scope;
  const network = createPlainNetwork(cluster);
  const host = new NestedHost(nameOf("host"), { ...cluster, network, transform: transform.host }, opts);

  const checked = runGuestPreflight(cluster, host, { after: [host.libvirt] });
  const tools = installTools(cluster, host, { after: [] });
  const installer = chooseInstaller(cluster, host, { after: [tools, checked] });
  const guest = startGuest(cluster, host, { after: [installer] });
  const installed = awaitGuest(cluster, host, network, { after: [guest] });
  const rotated = rotateKeys(cluster, host, { after: [installed] });
  configureGuest(cluster, host, { after: [rotated] });
  const credentials = readCredentials(cluster, host, {
    after: [installed],
    vars: { reinstall: cluster.plan.reinstall },
  });
  return finishNested(cluster, { network, host, credentials });
}
