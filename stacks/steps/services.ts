// The steps that run the bastions' servers: the load balancer, DNS, DHCP, the firewall, Squid and the time.
import type { Bastion, Network, RemoteStep, Standby } from "../../components";
import type { HostStep } from "../../components/host";
import { STANDBY } from "../../model/names";
import type { Cluster4 } from "../load/types";
import type { Bastions } from "../parts/types";
import type { Order } from "./limits";
import { BALANCER_FILE, filesWhileNodesLeave, FIREWALL_FILE, serviceFiles, serviceVars } from "./service-files";

const JOURNAL = "journalctl -u haproxy -u nginx -u named -u dnsmasq -u firewalld -u squid -u keepalived -u 'chrony*'";

export function runServices(cluster: Cluster4, network: Network, bastion: Bastion): RemoteStep {
  return bastion.run("services", {
    ...servicesOn(cluster, network, "bastion"),
    unhashedFiles: filesWhileNodesLeave(cluster, network),
  });
}

/** The standby has no state volume, and so is told how far the install has got. */
export function runStandbyServices(cluster: Cluster4, network: Network, standby: Standby): RemoteStep {
  return standby.run("services", {
    ...servicesOn(cluster, network, STANDBY),
    unhashedVars: { bootstrapped: cluster.installed !== undefined },
    unhashedFiles: filesWhileNodesLeave(cluster, network),
    after: [standby.prepared],
  });
}

/** Takes the nodes that have left out of the load balancers and the firewalls. */
export function updateBalancers(cluster: Cluster4, { network, bastion, standby }: Bastions, { after }: Order): void {
  const { plan } = cluster;
  if (plan.services.balancer || plan.services.firewall) {
    bastion.run("balancer", {
      work: { playbook: "balancer" },
      vars: serviceVars(plan, network, "bastion"),
      files: serviceFiles(cluster, network, "bastion").apply((files) => ({
        [BALANCER_FILE]: files[BALANCER_FILE] ?? "",
        [FIREWALL_FILE]: files[FIREWALL_FILE] ?? "",
      })),
      after,
      advice: "On the bastion, see: journalctl -u haproxy -u firewalld",
    });
  }
  standby?.run("balancer", { ...servicesOn(cluster, network, STANDBY), unhashedVars: { bootstrapped: true }, after });
}

function servicesOn(cluster: Cluster4, network: Network, machine: string): HostStep {
  return {
    work: { playbook: "services" },
    vars: serviceVars(cluster.plan, network, machine),
    files: serviceFiles(cluster, network, machine),
    advice: `On the ${machine}, see: ${JOURNAL}`,
  };
}
