// A cloud's load balancers. Each listener is a proxy on the router, and probes its members through the firewall.
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { connect, createServer, type Server, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { holds, isAddress } from "../../model/cidr";
import { hasFault } from "../faults";
import { ask } from "../openshift/http";
import { ADDRESSES, inLab } from "../places";
import { run } from "../shell";
import type { LabListener, World } from "../world";
import { headerOf } from "./proxy-protocol";

const PROBE_MS = 2000;
/** A member that was healthy stays in until it has failed this many probes in a row. */
const UNHEALTHY_AFTER = 2;

function admits({ sources, rules = [] }: LabListener, caller: string): boolean {
  const holdsCaller = (source: string): boolean => holds(isAddress(source) ? `${source}/32` : source, caller);
  return sources.some(holdsCaller) && (rules.find((rule) => rule.sources.some(holdsCaller))?.admits ?? true);
}

function note({ address, port }: LabListener, text: string): void {
  appendFileSync(inLab("logs/balancers.log"), `${new Date().toISOString()} ${address}:${port} ${text}\n`);
}

async function accepts(socket: Socket): Promise<void> {
  await once(socket, "connect").finally(() => socket.destroy());
}

class Proxy {
  private readonly server: Server;
  private readonly timer = setInterval(() => void this.probe(), PROBE_MS);
  private healthy: LabListener["members"] = [];
  private readonly failures = new Map<string, number>();
  private turn = 0;

  constructor(
    public listener: LabListener,
    private readonly world: () => World,
  ) {
    this.server = createServer((client) => this.pass(client)).listen(listener.port, listener.address);
  }

  close(): void {
    clearInterval(this.timer);
    this.server.close();
  }

  private pass(client: Socket): unknown {
    const { isInternal, from, proxyHeader, address: target, port: targetPort } = this.listener;
    const machine = this.world().machines.find(({ address }) => address === client.remoteAddress);
    // A machine reaches the public side from its public address.
    const caller = (isInternal ? undefined : machine?.publicAddress) ?? client.remoteAddress ?? "";
    const isListed = admits(this.listener, caller) && !(isInternal && !machine && !hasFault("vpn"));
    const member = this.healthy[this.turn++ % this.healthy.length];
    if (!member || !isListed) {
      note(this.listener, `resets ${caller}: ${isListed ? "no member is healthy" : "it is not admitted"}`);
      return client.resetAndDestroy();
    }
    const server = connect({ host: member.address, port: member.port, localAddress: from });
    const ends = { source: caller, sourcePort: client.remotePort ?? 0, target, targetPort };
    if (proxyHeader) server.write(headerOf(proxyHeader.version, ends));
    return pipeline(client, server, client, () => undefined);
  }

  /** Throws unless the member is healthy. */
  private async check(host: string): Promise<void> {
    const { probe, from, proxyHeader } = this.listener;
    if (!probe) return;
    if (hasFault("members-unhealthy")) throw new Error("the fault members-unhealthy is set");
    const options = { localAddress: from, rejectUnauthorized: false, signal: AbortSignal.timeout(3 * PROBE_MS) };
    // A probe without a path only connects.
    if (!probe.path) return accepts(connect({ host, port: probe.port, ...options }));
    const withHeader = proxyHeader?.inProbes && {
      agent: undefined,
      createConnection(): Socket {
        const socket = connect({ host, port: probe.port, localAddress: from });
        socket.write(headerOf(proxyHeader.version));
        return socket;
      },
    };
    const url = `${probe.tls ? "https" : "http"}://${host}:${probe.port}${probe.path}`;
    const { status } = await ask(url, { ...options, ...withHeader });
    if (status !== 200) throw new Error(`it answered ${status}`);
  }

  private async probe(): Promise<void> {
    const { members } = this.listener;
    const failuresOf = (address: string): number => this.failures.get(address) ?? UNHEALTHY_AFTER;
    await Promise.all(
      members.map(async ({ address }) => {
        try {
          await this.check(address);
          if (failuresOf(address) >= UNHEALTHY_AFTER) note(this.listener, `takes ${address} in`);
          this.failures.set(address, 0);
        } catch (error) {
          this.failures.set(address, failuresOf(address) + 1);
          if (failuresOf(address) === UNHEALTHY_AFTER) note(this.listener, `drops ${address}: ${String(error)}`);
        }
      }),
    );
    this.healthy = members.filter(({ address }) => failuresOf(address) < UNHEALTHY_AFTER);
  }
}

export class Balancers {
  private readonly proxies = new Map<string, Proxy>();

  /** The addresses that the router holds for them. */
  private readonly held = new Set<string>();

  constructor(private readonly world: () => World) {}

  async reconcile(): Promise<void> {
    const wanted = new Map((this.world().listeners ?? []).map((one) => [`${one.address}:${one.port}`, one]));
    for (const [key, proxy] of this.proxies) if (!wanted.has(key) && this.proxies.delete(key)) proxy.close();
    await this.hold(new Set([...wanted.values()].flatMap(({ address, from }) => [address, from])));
    for (const [key, listener] of wanted) {
      const proxy = this.proxies.get(key) ?? new Proxy(listener, this.world);
      this.proxies.set(key, Object.assign(proxy, { listener }));
    }
  }

  /** It gives up the others, since the cloud may hand them to machines. */
  private async hold(addresses: Set<string>): Promise<void> {
    const route = (verb: string, address: string): Promise<string> =>
      run(["ip", "route", verb, "local", address, "dev", "lo", "src", ADDRESSES.operator]);
    for (const address of this.held) {
      if (!addresses.has(address) && this.held.delete(address)) await route("delete", address);
    }
    for (const address of addresses) {
      if (!this.held.has(address)) await route("replace", address);
      this.held.add(address);
    }
  }
}
