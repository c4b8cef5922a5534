// The machines of 3.11.
import * as pulumi from "@pulumi/pulumi";
import type { Bastion, Network } from "../../components";
import type { Machines } from "../../components/clouds/cloud";
import { NODE_POOLS } from "../../model/names";
import { entryOf, type Machine } from "../../model/plan";
import { renderNodeCloudInit } from "../../model/render/cloud-init";
import type { Cluster3 } from "../load/types";
import { createDataVolumes } from "./data-volumes";
import { createPool } from "./pool";
import type { Hosts } from "./types";

export function createHosts(cluster: Cluster3, network: Network, bastion: Bastion): Hosts {
  const { scope, cloud, plan, keys } = cluster;
  const { hosts } = plan.openshift3;
  const nodeNames = Object.fromEntries(
    hosts.map(({ name, hostname }) => [name, entryOf(network.ports, name).privateName ?? hostname]),
  );
  const cloudConfig = ({ name }: Machine): pulumi.Output<string> =>
    pulumi
      .all([entryOf(nodeNames, name), keys.deploy.publicKey])
      .apply(([nodeName, key]) => renderNodeCloudInit(nodeName, [key, ...plan.ssh.authorizedKeys]));

  const dataVolumes = createDataVolumes(cluster, hosts);
  const machines: Machines = {};
  for (const name of NODE_POOLS) {
    const pool = createPool(cluster, name, {
      network,
      machines: hosts.filter(({ group }) => group === name),
      image: { id: cloud.nodeImage ?? "", ready: [] },
      dataVolumes: dataVolumes.component,
      cloudConfig,
      transform: scope.transform[name],
    });
    Object.assign(machines, pool.machines);
  }

  const described = hosts.map(({ name, inventoryGroups }) => ({
    name: entryOf(nodeNames, name),
    id: entryOf(machines, name).id,
    address: entryOf(network.addresses, name),
    groups: inventoryGroups,
  }));
  const attachments = dataVolumes.component.attach(machines);
  return { network, bastion, machines, nodeNames, described, dataVolumes, attachments };
}
