// The settings of the bastions' servers.
import type * as pulumi from "@pulumi/pulumi";
import type { Network } from "../../components";
import { IGNITION_USER } from "../../model/names";
import {
  entryOf,
  machinesOf,
  withoutBootstrap,
  type Addresses,
  type AssignedAddresses,
  type Plan,
} from "../../model/plan";
import { PORTS } from "../../model/plan/ports";
import { serversOn } from "../../model/plan/servers";
import { renderFirewalldZone } from "../../model/render/firewalld";
import { renderHaproxy } from "../../model/render/haproxy";
import { renderServices, renderProxyAndKeepalived } from "../../model/render/services";
import { leavingMachines } from "../../model/state/machines";
import type { Cluster4 } from "../load/types";

export const BALANCER_FILE = "bootstrapped/haproxy.cfg";
export const FIREWALL_FILE = "bootstrapped/firewalld.xml";

type Files = Record<string, string>;

/** The bootstrap node stays in the steps' content, so that deleting it runs none of them again. */
export function assignedWithBootstrap({ installed }: Cluster4, network: Network): pulumi.Output<AssignedAddresses> {
  return network.assigned.apply((assigned) => {
    if (!installed) return assigned;
    return {
      ...assigned,
      addresses: { bootstrap: installed.bootstrapAddress, ...assigned.addresses },
      macs: { bootstrap: installed.bootstrapMac ?? "00:00:00:00:00:00", ...assigned.macs },
    };
  });
}

/** What the playbook `services` needs to know, on one of the bastions. */
export function serviceVars(plan: Plan, network: Network, bastion: string): pulumi.Inputs {
  return {
    servers: serversOn(plan, bastion),
    fips: plan.nodeSettings.fips ?? false,
    haproxy_ports: plan.listeners.map(({ port }) => port),
    ignition_server_user: IGNITION_USER,
    firewall_admins: plan.services.firewall ? plan.adminCidrs : [],
    chrony_clients: plan.network.machineCidr,
    squid_port: PORTS.proxy,
    keepalived_own: entryOf(network.addresses, bastion),
  };
}

/** The files come with and without the bootstrap node. The bastion knows which apply. */
export function serviceFiles(cluster: Cluster4, network: Network, bastion: string): pulumi.Output<Files> {
  const { planWithBootstrap } = cluster;
  const stages = { bootstrapping: planWithBootstrap, bootstrapped: withoutBootstrap(planWithBootstrap) };
  return assignedWithBootstrap(cluster, network).apply((assigned) => {
    const files: Files = {};
    for (const [stage, plan] of Object.entries(stages)) {
      for (const [name, text] of Object.entries(renderServices(plan, assigned))) files[`${stage}/${name}`] = text;
    }
    return { ...files, ...renderProxyAndKeepalived(planWithBootstrap, assigned.addresses, bastion) };
  });
}

/** The files that differ until the nodes that leave have been drained. The step `balancer` then writes the final ones. */
export function filesWhileNodesLeave(cluster: Cluster4, network: Network): pulumi.Output<Files> {
  const { plan, operations } = cluster;
  const leaving = leavingMachines(operations.machines, plan).map(({ address }) => address);
  return assignedWithBootstrap(cluster, network).apply(({ addresses }): Files => ({
    ...whileRoutersMove(cluster, addresses),
    // The pods of those nodes need NFS until then.
    ...(leaving.length > 0 && { [FIREWALL_FILE]: renderFirewalldZone(plan, addresses, leaving) }),
  }));
}

/**
 * The load balancer also has the nodes on which the routers ran until now, so that no request is lost while they move.
 * Its probes find where they are.
 */
function whileRoutersMove({ plan, operations }: Cluster4, addresses: Addresses): Files {
  if (!operations.last || !plan.services.balancer || machinesOf(plan, "master").length === 1) return {};
  const onMasters = operations.last.routerNodes === 0;
  const earlier = operations.machines.filter(({ role }) => role === "worker" || (role === "master" && onMasters));
  const listeners = plan.listeners.map((listener) => {
    const more = listener.servedBy === "routers" ? earlier.map(({ name }) => name) : [];
    return { ...listener, members: [...new Set([...listener.members, ...more])] };
  });
  const known = Object.fromEntries(earlier.map(({ name, address }) => [name, address]));
  return { [BALANCER_FILE]: renderHaproxy({ ...plan, listeners }, { ...known, ...addresses }) };
}
