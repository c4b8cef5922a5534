// What a nested stack adds to the state and the outputs.
import type { NestedHost, Network, RemoteStep } from "../../components";
import { GUEST } from "../../model/nested/plan";
import { bastionOf } from "../../model/plan";
import type { NestedCluster } from "../load/types";
import type { Built } from "../output-types";
import { commonOutputs } from "../outputs";
import { finish } from "./finish";
import { partsOf } from "./results";

export async function finishNested(
  cluster: NestedCluster,
  made: { network: Network; host: NestedHost; credentials: RemoteStep },
): Promise<Built> {
  const { plan, source, startCommand } = cluster;
  const declared = { ...made, machines: { [bastionOf(plan).name]: made.host.machine } };
  const finished = await finish(cluster, declared, () => Promise.resolve({ state: { guest: source } }));
  const outputs = { ...commonOutputs(cluster, declared, finished), guestAddress: GUEST.address, startCommand };
  return { outputs, parts: partsOf(declared) };
}
