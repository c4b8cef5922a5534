// The steps that keep pods from the NFS export and from the bastions' other private ports.
import * as pulumi from "@pulumi/pulumi";
import type { Bastion, Network, RemoteStep } from "../components";
import { BASTION_PRIVATE_PORTS, bastionNames, privateServers } from "../model/isolation";
import { entryOf, type Plan } from "../model/plan";
import { REPORT_SECONDS, type After } from "./release-steps";

/** It needs the cluster's API, so a stopped cluster must not have it. */
export function isolatePods(bastion: Bastion, plan: Plan, network: Network, after: After): RemoteStep {
  const addresses = Object.fromEntries(bastionNames(plan).map((name) => [name, entryOf(network.addresses, name)]));
  return bastion.run("isolation", {
    work: { program: "isolation" },
    vars: {
      servers: pulumi.output(addresses).apply((known) => privateServers(plan, known)),
      // A later release has better means, so an upgrade runs the step again.
      release: `${plan.release.major}.${plan.release.minor}`,
    },
    after,
    graceSeconds: REPORT_SECONDS,
    silenceSeconds: plan.timeouts.step + REPORT_SECONDS,
    advice: "On the bastion, see: sudo oc describe clusteroperator/network adminnetworkpolicies",
  });
}

/** On 3.11. `hosts` are the machines as v3_play.py takes them. */
export function isolatePodsOnHosts(
  bastion: Bastion,
  hosts: pulumi.Inputs[],
  network: Network,
  after: After,
): RemoteStep {
  return bastion.run("isolation", {
    work: { program: "v3_play", playbook: "v3_isolation" },
    vars: {
      hosts,
      v3_isolation_address: entryOf(network.addresses, "bastion"),
      v3_isolation_ports: BASTION_PRIVATE_PORTS,
    },
    after,
    advice: "On the machine that the lines above name, see: journalctl -u shiftyard-isolation",
  });
}
