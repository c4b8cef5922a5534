// The ports of 3.11, each open only from the machines that use it.
import { allow, type Traffic } from "../plan/firewall";
import { PORTS, routerServices, type FirewallRule, type Group, type Service } from "../plan/ports";

export const VXLAN_PORT = 4789;

const OWN_PORTS = { etcd: 2379, etcdPeer: 2380, skyDns: 8053, controllers: 8444 } as const;
const NODE_EXPORTER = 9100;
const KUBELET = 10250;

export const SERVICES: Service[] = [
  {
    name: "api",
    port: PORTS.master,
    servedBy: "controlPlane",
    exposed: true,
    probe: { path: "/healthz/ready", port: PORTS.master, tls: true },
  },
  ...routerServices("/healthz"),
];

export interface Layout extends Pick<Traffic, "adminCidrs" | "dns"> {
  /** Where an existing load balancer connects from. */
  balancerCidrs?: string[];
  /** Whether the bastion balances the load, and serves NFS. */
  balancer: boolean;
  nfs: boolean;
  /** The pools that exist, those that run a kubelet, and those with public addresses. */
  pools: Group[];
  nodes: Group[];
  exposed: Group[];
  /** The pools that run etcd and the routers. */
  etcd: Group;
  routers: Group;
}

export function firewallRules(layout: Layout): FirewallRule[] {
  const { pools, nodes, etcd, routers } = layout;
  const groups = (...names: Group[]): FirewallRule["from"][] => names.map((group) => ({ group }));
  const open = (from: FirewallRule["from"][], to: Group[], ports: number[], protocol?: "udp"): FirewallRule[] =>
    from.flatMap((source) => to.flatMap((target) => allow(source, target, ports, protocol)));
  const admins = layout.adminCidrs.map((cidr) => ({ cidr }));
  const web = [PORTS.http, PORTS.https];
  const balancers = layout.balancer ? groups("bastion") : (layout.balancerCidrs ?? []).map((cidr) => ({ cidr }));
  const clients = [...admins, ...groups(...nodes)];

  const rules: FirewallRule[] = [
    ...open(admins, ["bastion", ...layout.exposed], [PORTS.ssh]),
    ...open(groups("bastion"), pools, [PORTS.ssh]),
    ...(layout.balancer ? open(clients, ["bastion"], [PORTS.master, ...web]) : []),
    ...open(balancers, [routers], [...web, PORTS.routerHealth]),
    ...open([...balancers, ...groups("bastion", ...nodes)], ["masters"], [PORTS.master]),
    ...(balancers.length > 0 ? [] : [...open(admins, ["masters"], [PORTS.master]), ...open(clients, [routers], web)]),
    ...(layout.nfs ? open(groups(...nodes), ["bastion"], [PORTS.nfs]) : []),
    ...[undefined, "udp" as const].flatMap((protocol) => [
      ...(layout.dns ? open(groups(...pools), ["bastion"], [PORTS.dns], protocol) : []),
      ...open(groups(...nodes), ["masters"], [OWN_PORTS.skyDns], protocol),
    ]),
    ...open(groups("masters", etcd), [etcd], [OWN_PORTS.etcd]),
    ...open(groups(etcd), [etcd], [OWN_PORTS.etcdPeer]),
    ...open(groups(...nodes), nodes, [VXLAN_PORT], "udp"),
    // The metrics collectors may run on any node, and Prometheus runs beside the routers.
    ...open(groups(...nodes), nodes, [KUBELET]),
    ...open(groups(routers), nodes, [NODE_EXPORTER]),
    ...open(groups(routers), ["masters"], [OWN_PORTS.controllers]),
    // For preflight's check of the MTU.
    ...pools.map((group): FirewallRule => ({
      name: `masters-icmp-from-${group}`,
      to: "masters",
      from: { group },
      protocol: "icmp",
    })),
  ];
  return [...new Map(rules.map((rule) => [rule.name, rule])).values()];
}
