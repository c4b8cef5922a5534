// An HTTP proxy for one cluster. The bastion resolves the names, so this machine needs no DNS records for them.
import { createServer, request as forward, type Server } from "node:http";
import { pipeline, type Duplex } from "node:stream";
import { promisify } from "node:util";
import type { Client } from "ssh2";
import { PORTS, SERVICES } from "../../model/plan/ports";

const OPEN_PORTS = [...SERVICES.filter(({ exposed }) => exposed).map(({ port }) => port), PORTS.master];

class Forbidden extends Error {}

export function createProxy(client: Client, domains: string[]): Server {
  // Anyone on this machine can connect, so it leads only to what adminCidrs could reach of a public cluster.
  async function open(url: string): Promise<Duplex> {
    const { hostname, port } = new URL(url);
    if (!domains.some((domain) => hostname.endsWith(`.${domain}`)) || !OPEN_PORTS.includes(Number(port || 80))) {
      throw new Forbidden();
    }
    return promisify(client.forwardOut.bind(client))("127.0.0.1", 0, hostname, Number(port || 80));
  }
  const statusOf = (error: unknown): number => (error instanceof Forbidden ? 403 : 502);

  const server = createServer((request, response) => {
    const { url = "", method, headers, socket } = request;
    if (url === "/proxy.pac") {
      const script = autoConfig(domains, `${socket.localAddress}:${socket.localPort}`);
      return void response.writeHead(200, { "content-type": "application/x-ns-proxy-autoconfig" }).end(script);
    }
    const pass = (channel: Duplex): void => {
      const onward = forward(url, { method, headers, createConnection: () => channel }, (answer) =>
        pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), () => channel.destroy()),
      );
      request.pipe(onward).on("error", () => response.destroy());
    };
    open(url)
      .then(pass)
      .catch((error: unknown) => response.writeHead(statusOf(error)).end());
  });

  return server.on("connect", ({ url }, socket: Duplex, head: Buffer) => {
    socket.on("error", () => undefined);
    open(`http://${url}`).then(
      (channel) => {
        socket.write("HTTP/1.1 200 OK\r\n\r\n");
        channel.write(head);
        pipeline(socket, channel, socket, () => undefined);
      },
      (error: unknown) => socket.end(`HTTP/1.1 ${statusOf(error)} The tunnel cannot reach that\r\n\r\n`),
    );
  });
}

function autoConfig(domains: string[], proxy: string): string {
  const inside = domains.map((domain) => `dnsDomainIs(host, ${JSON.stringify(`.${domain}`)})`).join(" || ");
  return `function FindProxyForURL(url, host) {\n  return ${inside} ? "PROXY ${proxy}" : "DIRECT";\n}\n`;
}
