// What listens on a node.
import * as http from "node:http";
import * as https from "node:https";
import { connect, createServer, type Server, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { readHeader } from "../../network/proxy-protocol";
import { nodeConfig, type Cluster, type NodeRole } from "../cluster";
import { apiSocket } from "../control-plane";

/** The API and the machine config server. A role that is not served gets a 500, and so waits. */
export function serveControlPlane(cluster: Cluster, roles: NodeRole[]): Server[] {
  const api = createServer((client) => pipeline(client, connect(apiSocket(cluster)), client, () => undefined));
  const configs = https.createServer(cluster.server, ({ url }, response) => {
    const role = roles.find((name) => url === `/config/${name}`);
    response.writeHead(role || url === "/healthz" ? 200 : 500).end(role && JSON.stringify(nodeConfig(cluster, role)));
  });
  return [api.listen(6443), configs.listen(22623)];
}

export interface Router {
  tls: https.Server;
  close(): void;
}

/** The header of an answer that has what the router would hand an application as X-Forwarded-For. */
export const FORWARDED_FOR = "x-lab-forwarded-for";

/** With `acceptsProxy`, ports 80 and 443 drop a connection that lacks the PROXY header. The probes' port never takes one. */
export function serveRouter(cluster: Cluster, healthPath: string = "/healthz/ready", acceptsProxy?: boolean): Router {
  const clients = new Map<string, string | undefined>();
  const peerOf = ({ remoteAddress, remotePort }: Socket): string => `${remoteAddress} ${remotePort}`;
  const route: http.RequestListener = ({ headers, socket }, response) => {
    const client = clients.get(peerOf(socket)) ?? socket.remoteAddress?.replace("::ffff:", "");
    const status = headers.host?.endsWith(`.${cluster.appsDomain}`) ? 200 : 503;
    response.writeHead(status, { [FORWARDED_FOR]: client ?? "" }).end("The lab's router\n");
  };
  const plain = http.createServer((request, response) =>
    request.url === "/_______internal_router_healthz" ? response.end() : route(request, response),
  );
  const tls = https.createServer(cluster.server, route);
  const probes = http.createServer(({ url }, response) => response.writeHead(url === healthPath ? 200 : 404).end());

  const behindHeader = (server: Server): Server =>
    createServer((socket) => {
      const peer = peerOf(socket);
      socket.on("error", () => undefined).on("close", () => clients.delete(peer));
      socket.once("readable", () => {
        const start = (socket.read() as Buffer | null) ?? Buffer.alloc(0);
        const header = readHeader(start);
        if (!header) return void socket.destroy();
        clients.set(peer, header.source);
        if (start.length > header.length) socket.unshift(start.subarray(header.length));
        server.emit("connection", socket);
      });
    });
  const listen = (server: Server, port: number): Server => (acceptsProxy ? behindHeader(server) : server).listen(port);
  const listening = [listen(plain, 80), listen(tls, 443), probes.listen(1936)];
  return {
    tls,
    close(): void {
      for (const server of listening) server.close();
      for (const server of [plain, tls, probes]) server.closeAllConnections();
    },
  };
}
