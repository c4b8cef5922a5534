// Octavia's load balancer, on the machine network.
import * as openstack from "@pulumi/openstack";
import type * as pulumi from "@pulumi/pulumi";
import { resourceName } from "../../../model/names";
import { entryOf, type Listener, type Plan } from "../../../model/plan";
import { allowedSources } from "../../../model/plan/firewall";
import type { ChildOptions } from "../../children";
import type { CloudBalancer, NetworkChild } from "../cloud";
import type { MachineSubnet } from "./subnet";
import { labelled } from "./tags";

/** Watches and web sockets stay quiet for a long time. */
const IDLE_MS = 4 * 3600_000;

export interface Octavia extends Pick<CloudBalancer, "ready" | "join"> {
  portId: pulumi.Output<string>;
  address: pulumi.Output<string>;
}

/** `dependsOn` has the ports with fixed addresses, any of which Octavia could take. */
export function createOctavia(
  plan: Plan,
  { subnetId }: MachineSubnet,
  loadbalancerProvider: string | undefined,
  dependsOn: pulumi.Resource[],
  child: ChildOptions<NetworkChild>,
): Octavia {
  const own = resourceName(plan, "balancer");
  const balancer = new openstack.loadbalancer.LoadBalancer(
    own,
    {
      ...labelled(plan, own),
      loadbalancerProvider,
      vipSubnetId: subnetId,
      vipAddress: plan.balancer?.address ?? undefined,
    },
    child("balancer", { dependsOn, ignoreChanges: ["loadbalancerProvider", "vipAddress"] }),
  );
  const ready: pulumi.Resource[] = [];
  const listen = (listener: Listener): pulumi.Output<string> => {
    const { port, probe, servedBy } = listener;
    const name = `${own}-${listener.name}`;
    const allowed = allowedSources(listener, plan);
    const { id: listenerId } = new openstack.loadbalancer.Listener(
      name,
      {
        name,
        loadbalancerId: balancer.id,
        protocol: "TCP",
        protocolPort: port,
        timeoutClientData: IDLE_MS,
        timeoutMemberData: IDLE_MS,
        allowedCidrs: [...new Set([plan.network.machineCidr, ...allowed])].sort(),
      },
      child("balancer"),
    );
    const lbMethod = servedBy === "routers" ? "SOURCE_IP" : "ROUND_ROBIN";
    const pool = new openstack.loadbalancer.Pool(
      name,
      { name, listenerId, protocol: listener.proxyProtocol ? "PROXY" : "TCP", lbMethod },
      // Another protocol needs another pool, and a listener takes one.
      child("balancer", { deleteBeforeReplace: true }),
    );
    const timing = { delay: 5, timeout: 4, maxRetries: 2, maxRetriesDown: 3 };
    const request = { type: probe.tls ? "HTTPS" : "HTTP", urlPath: probe.path };
    ready.push(
      new openstack.loadbalancer.Monitor(name, { name, poolId: pool.id, ...request, ...timing }, child("balancer")),
    );
    return pool.id;
  };
  const pools = Object.fromEntries(plan.listeners.map((listener) => [listener.name, listen(listener)]));
  return {
    portId: balancer.vipPortId,
    address: balancer.vipAddress,
    ready,
    join(name, { listener: { port, probe, ...listener }, address }, opts): void {
      const args = {
        name,
        poolId: entryOf(pools, listener.name),
        subnetId,
        address,
        protocolPort: port,
        monitorPort: probe.port,
      };
      new openstack.loadbalancer.Member(name, args, opts);
    },
  };
}
