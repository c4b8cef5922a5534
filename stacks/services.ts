// What the steps that set up the bastion's servers are given.
import type * as pulumi from "@pulumi/pulumi";
import type { Network } from "../components";
import { IGNITION_USER } from "../model/names";
import { entryOf, machinesOf, withoutBootstrap, type Addresses, type Plan, type AssignedAddresses } from "../model/plan";
import { PORTS } from "../model/plan/ports";
import { renderFirewalldZone } from "../model/render/firewalld";
import { renderHaproxy } from "../model/render/haproxy";
import { renderServices, renderProxyAndKeepalived } from "../model/render/services";
import { serversOn } from "../model/plan/servers";
import { leavingMachines } from "../model/state/machines";
import type { Admitted } from "./admit";

/** The bootstrap node stays in the steps' content, so that deleting it runs none of them again. */
export function assignedAddressesOf({ installed }: Admitted, network: Network): pulumi.Output<AssignedAddresses> {
  return network.assigned.apply((assigned) => {
    if (!installed) return assigned;
    const { bootstrapAddress, bootstrapMac = "00:00:00:00:00:00" } = installed;
    const { addresses, macs } = assigned;
    return {
      ...assigned,
      addresses: { bootstrap: bootstrapAddress, ...addresses },
      macs: { bootstrap: bootstrapMac, ...macs },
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
export function serviceFiles({ whole }: Admitted, assigned: AssignedAddresses, bastion: string): Record<string, string> {
  const stages = Object.entries({ bootstrapping: whole, bootstrapped: withoutBootstrap(whole) });
  const staged = stages.flatMap(([stage, plan]) =>
    Object.entries(renderServices(plan, assigned)).map(([name, text]): [string, string] => [`${stage}/${name}`, text]),
  );
  return { ...Object.fromEntries(staged), ...renderProxyAndKeepalived(whole, assigned.addresses, bastion) };
}

export const BALANCER_FILE = "bootstrapped/haproxy.cfg";
export const FIREWALL_FILE = "bootstrapped/firewalld.xml";

/** The files that differ until the nodes that leave have been drained. The step `balancer` then writes the final ones. */
export function whileNodesLeave(admitted: Admitted, addresses: Addresses): Record<string, string> {
  const { plan, upkeep } = admitted;
  const leaving = leavingMachines(upkeep.machines, plan).map(({ address }) => address);
  return {
    ...whileRoutersMove(admitted, addresses),
    // Their pods need NFS until then.
    ...(leaving.length > 0 && { [FIREWALL_FILE]: renderFirewalldZone(plan, addresses, leaving) }),
  };
}

/**
 * A load balancer that also has the nodes on which the routers ran until now, so that no request is lost while they
 * move. Its probes find where they are.
 */
function whileRoutersMove({ plan, upkeep }: Admitted, addresses: Addresses): Record<string, string> {
  if (!upkeep.last || !plan.services.balancer || machinesOf(plan, "master").length === 1) return {};
  const onMasters = upkeep.last.routerNodes === 0;
  const earlier = upkeep.machines.filter(({ role }) => role === "worker" || (role === "master" && onMasters));
  const listeners = plan.listeners.map((listener) => {
    const more = listener.servedBy === "routers" ? earlier.map(({ name }) => name) : [];
    return { ...listener, members: [...new Set([...listener.members, ...more])] };
  });
  const known = Object.fromEntries(earlier.map(({ name, address }) => [name, address]));
  return { [BALANCER_FILE]: renderHaproxy({ ...plan, listeners }, { ...known, ...addresses }) };
}
