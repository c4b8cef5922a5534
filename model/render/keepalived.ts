// Which of two bastions holds the shared address: one whose servers run.
import { LOAD_BALANCER } from "../names";
import { bastionOf, entryOf, machinesOf, type Addresses, type Plan } from "../plan";

/** On the host, a line that defines `$INTERFACE` comes first. */
export function renderKeepalived(plan: Plan, addresses: Addresses, own: string): string {
  const { services, proxy } = plan;
  const peers = machinesOf(plan, "bastion").filter(({ name }) => name !== own);
  const shared = entryOf(addresses, LOAD_BALANCER);
  const servers = ["haproxy", ...(services.dns ? ["named"] : []), ...(proxy ? ["squid"] : [])];
  const probes = servers.map(
    (server) =>
      `vrrp_script ${server} {\n  script "/usr/bin/pgrep -x ${server}"\n  interval 1\n  fall 2\n  rise 2\n}\n`,
  );
  return `# Written by shiftyard. Changes are overwritten.
global_defs {
  script_user root
  enable_script_security
}
${probes.join("")}vrrp_instance cluster {
  interface $INTERFACE
  # A bastion that comes back leaves the address where it is, since each move cuts every connection.
  state BACKUP
  nopreempt
  priority ${own === bastionOf(plan).name ? 200 : 150}
  advert_int 1
  # By unicast, so it needs no multicast, and no number that the network's other pairs do not have.
  virtual_router_id 51
  unicast_src_ip ${entryOf(addresses, own)}
  unicast_peer {
${peers.map(({ name }) => `    ${entryOf(addresses, name)}\n`).join("")}  }
  check_unicast_src
  virtual_ipaddress {
    ${shared}/32
  }
  track_script {
${servers.map((server) => `    ${server}\n`).join("")}  }
}
`;
}
