// Stands in for what runs on a host of 3.11. It joins only if DNS and the firewall let it reach all that it needs.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import * as https from "node:https";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import type { Cluster } from "../openshift/cluster";
import { apiSocket } from "../openshift/control-plane";
import { Kube } from "../openshift/kube";
import { note, persist } from "../openshift/node/journal";
import { keepAlive } from "../openshift/node/kubelet";
import { serveRouter } from "../openshift/node/servers";
import { run } from "../shell";
import type { Part } from "./part";

const [API, VXLAN] = [8443, 4789];
const LISTENS: Record<string, number[]> = { etcd: [2379, 2380], masters: [8053, 8444], nodes: [10250, 9100] };
const HEALTH_PORT = 18443;

async function reach(hosts: string[], port: number): Promise<void> {
  for (const host of hosts) {
    await persist(`reach ${host}:${port}`, async () => {
      const socket = port === VXLAN ? createSocket("udp4") : connect(port, host);
      if ("send" in socket) socket.send("hello", port, host);
      const answered = once(socket, "send" in socket ? "message" : "connect", { signal: AbortSignal.timeout(3000) });
      return answered.finally(() => ("send" in socket ? socket.close() : socket.destroy()));
    });
  }
}

/** Today's API server has no /healthz/ready. A health check names no server in its greeting, and so gets this one. */
function serveApi(cluster: Cluster): void {
  https
    .createServer(cluster.server, ({ url }, response) => response.writeHead(url === "/healthz/ready" ? 200 : 404).end())
    .listen(HEALTH_PORT, "127.0.0.1");
  createServer((client) =>
    client
      .on("error", () => undefined)
      .once("data", (greeting) => {
        const server = greeting.includes(cluster.domain)
          ? connect(apiSocket(cluster))
          : connect(HEALTH_PORT, "127.0.0.1");
        server.write(greeting);
        pipeline(client, server, client, () => undefined);
      }),
  ).listen(API);
}

async function join({ part, cluster, address }: { part: Part; cluster: Cluster; address: string }): Promise<void> {
  const { name, groups, nodeGroup, masters, etcd, nodes } = part;
  for (const port of groups.flatMap((group) => LISTENS[group] ?? [])) {
    createServer((client) => client.on("error", () => undefined).end()).listen(port);
  }
  const echo = createSocket("udp4", (message, from) => echo.send(message, from.port, from.address)).bind(VXLAN);
  if (groups.includes("etcd")) await reach(etcd, 2380);
  if (groups.includes("masters")) await reach(etcd, 2379).then(() => serveApi(cluster));
  if (!groups.includes("nodes")) return note("Joined");

  const roles = nodeGroup.replace("node-config-", "").replace("all-in-one", "master-infra-compute").split("-");
  const labels = Object.fromEntries(roles.map((role) => [`node-role.kubernetes.io/${role}`, "true"]));
  const kube = new Kube(`https://${part.api}:${API}`, cluster.authority.cert, cluster.admin);
  await persist("register", () => kube.create("/api/v1/nodes", { metadata: { name, labels } }));
  void keepAlive(kube, kube, { hostname: name, address });
  for (const port of [API, 8053]) await reach(masters, port);
  for (const port of [VXLAN, 10250]) await reach(nodes, port);
  if (roles.includes("infra")) {
    serveRouter(cluster, "/healthz");
    await reach(nodes, 9100);
    await reach([`console.${part.appsDomain}`], 443);
    const registry = ["nfs-ls", `nfs://${part.nfs}${part.nfsPath}?version=4`];
    if (part.nfs) await persist("mount the registry's volume", () => run(registry, { timeout: 10_000 }));
  }
  await reach([part.publicApi], API);
  note("Joined");
}

process.once("message", (job) => void join(job as Parameters<typeof join>[0]));
