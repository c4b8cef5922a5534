import * as pulumi from "@pulumi/pulumi";
import type { RemoteStep } from "../../components";
import { bastionNames, privateServers } from "../../model/isolation";
import { entryOf, type Addresses, type Plan } from "../../model/plan";
import type { Cluster4 } from "../load/types";
import type { Bastions } from "../parts/types";
import { waitsUpTo, type Order } from "./limits";
import { isStopped } from "./node-step";

/** Keeps pods from the NFS export and from the bastions' other private ports. */
export function isolatePods(cluster: Cluster4, bastions: Bastions, { after }: Order): RemoteStep | undefined {
  const { plan } = cluster;
  if (isStopped(cluster)) return undefined;
  return bastions.bastion.run("isolation", {
    work: { program: "isolation" },
    vars: {
      servers: serverAddresses(plan, bastions).apply((addresses) => privateServers(plan, addresses)),
      // A later release has better means, so an upgrade runs the step again.
      release: `${plan.release.major}.${plan.release.minor}`,
    },
    after,
    ...waitsUpTo(plan.timeouts.step),
    advice: "On the bastion, see: sudo oc describe clusteroperator/network adminnetworkpolicies",
  });
}

/** With all the network's addresses, a preview that adds a worker could not tell that this step stays as it is. */
function serverAddresses(plan: Plan, { network }: Bastions): pulumi.Output<Addresses> {
  return pulumi.output(Object.fromEntries(bastionNames(plan).map((name) => [name, entryOf(network.addresses, name)])));
}
