import { entryOf, type Addresses, type Listener, type Plan } from "../plan";

// Watches, `oc logs -f` and web sockets stay quiet for a long time, hence the hours. A member leaves its pool within
// 15 seconds of failing; the API server allows 30.
const PREAMBLE = `# Written by shiftyard. Changes are overwritten.
global
  log /dev/log local0 notice
  user haproxy
  group haproxy
  stats socket /var/lib/haproxy/admin.sock mode 600 level admin

defaults
  mode tcp
  log global
  option redispatch
  retries 3
  timeout connect 5s
  timeout check 5s
  timeout client 4h
  timeout server 4h
  option tcpka
  default-server inter 5s fastinter 1s downinter 2s rise 2 fall 3
`;

export function renderHaproxy(plan: Plan, addresses: Addresses): string {
  return [PREAMBLE, ...plan.listeners.map((listener) => section(listener, plan, addresses))].join("\n");
}

function section(
  { name, port, exposed, servedBy, probe, members, proxyProtocol }: Listener,
  plan: Plan,
  addresses: Addresses,
): string {
  const check = `check port ${probe.port}${probe.tls ? " check-ssl verify none" : ""}`;
  // A check that names its port goes without the header, as the routers need it.
  const options = proxyProtocol ? `${check} send-proxy-v2` : check;
  const lines = [
    `bind :${port}`,
    ...(exposed ? [] : [`tcp-request connection reject unless { src ${plan.network.machineCidr} }`]),
    `balance ${servedBy === "routers" ? "source" : "roundrobin"}`,
    `option httpchk GET ${probe.path}`,
    ...members.map((member) => `server ${member} ${entryOf(addresses, member)}:${port} ${options}`),
  ];
  return `listen ${name}\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
