import { machinesOf, type Addresses, type Plan } from "../plan";
import { PORTS, type FirewallRule } from "../plan/ports";

/** Whoever reaches these can read every claim, or join as a node. */
const NODES_ALONE: number[] = [PORTS.nfs, PORTS.ignition, PORTS.machineConfig, PORTS.proxy, PORTS.registry];

/**
 * The bastion's share of the firewall rules. Where the cloud has a firewall, telling the sources apart is left to it.
 * `leaving` are the addresses of machines that are yet to be drained.
 */
export function renderFirewalldZone(plan: Plan, addresses: Addresses, leaving: string[] = []): string {
  const { firewall, network, services, release } = plan;
  const machines = machinesOf(plan, "bastion", "bootstrap", "master", "worker").flatMap(
    ({ name }) => addresses[name] ?? [],
  );
  const sourcesOf = ({ from, port = 0 }: FirewallRule): string[] => {
    if ("cidr" in from) return [services.firewall ? from.cidr : "0.0.0.0/0"];
    // 3.11 has no step after its drains, which could close the ports to a machine that has left.
    const isNarrow = services.firewall && release.major > 3 && NODES_ALONE.includes(port);
    return isNarrow ? [...machines, ...leaving] : [network.machineCidr];
  };
  const rules = firewall
    .filter(({ to }) => to === "bastion")
    .flatMap((rule) => {
      const { port, protocol = "tcp" } = rule;
      const what = port ? `<port port="${port}" protocol="${protocol}"/>` : `<protocol value="${protocol}"/>`;
      return sourcesOf(rule).map(
        (source) => `  <rule family="ipv4"><source address="${source}"/>${what}<accept/></rule>\n`,
      );
    });
  return `<?xml version="1.0" encoding="utf-8"?>
<zone>
  <description>Written by shiftyard. Changes are overwritten.</description>
${[...new Set(rules)].join("")}</zone>
`;
}
