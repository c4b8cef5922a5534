// What a cluster of 3.11 adds to the state and the outputs.
import type { DnsRecords, NfsVolume, RemoteStep } from "../../components";
import { awaitOutput } from "../../components/outputs";
import { deploymentOf } from "../../model/openshift3/changes";
import type { Cluster3 } from "../load/types";
import type { Built } from "../output-types";
import { commonOutputs, openshift3Outputs } from "../outputs";
import type { Hosts } from "../parts/types";
import { finish } from "./finish";
import { partsOf } from "./results";

export async function finishOpenShift3(
  cluster: Cluster3,
  made: { hosts: Hosts; dns: DnsRecords; nfs?: NfsVolume; nodes: RemoteStep; credentials: RemoteStep },
): Promise<Built> {
  const { plan, atInstall, inventoryDigest } = cluster;
  const { hosts, dns, nfs, nodes, credentials } = made;
  const machines = { bastion: hosts.bastion.machine, ...hosts.machines };
  const declared = { ...hosts, dns, nfs, machines, credentials };
  const finished = await finish(cluster, declared, async () => ({
    state: { deployment: deploymentOf(plan, atInstall) },
    credentials: { inventoryDigest, files: { "done/machines": (await awaitOutput(nodes.result)) ?? "" } },
  }));
  const outputs = { ...commonOutputs(cluster, declared, finished), ...openshift3Outputs(cluster, declared) };
  return { outputs, parts: partsOf(declared) };
}
