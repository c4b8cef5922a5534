// A cloud's load balancers. Each listener is a proxy on the router, and probes its members through the firewall.
import { connect, createServer, type Server, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { holds, isAddress } from "../../model/cidr";
import { hasFault } from "../faults";
import { ask } from "../openshift/http";
import { ADDRESSES } from "../places";
import { run } from "../shell";
import type { LabListener, World } from "../world";

const PROBE_MS = 2000;

function admits({ sources, rules = [] }: LabListener, caller: string): boolean {
  const holdsCaller = (source: string): boolean => holds(isAddress(source) ? `${source}/32` : source, caller);
  return sources.some(holdsCaller) && (rules.find((rule) => rule.sources.some(holdsCaller))?.admits ?? true);
}

class Proxy {
  private readonly server: Server;
  private readonly timer = setInterval(() => void this.probe(), PROBE_MS);
  private healthy: LabListener["members"] = [];
  private turn = 0;

  constructor(
    public listener: LabListener,
    private readonly isInside: (address: string) => boolean,
  ) {
    this.server = createServer((client) => this.pass(client)).listen(listener.port, listener.address);
  }

  close(): void {
    clearInterval(this.timer);
    this.server.close();
  }

  private pass(client: Socket): unknown {
    const { isInternal, from } = this.listener;
    const caller = client.remoteAddress ?? "";
    const isListed = admits(this.listener, caller);
    const member = this.healthy[this.turn++ % this.healthy.length];
    if (!member || !isListed || (isInternal && !this.isInside(caller))) return client.resetAndDestroy();
    return pipeline(
      client,
      connect({ host: member.address, port: member.port, localAddress: from }),
      client,
      () => undefined,
    );
  }

  private async probe(): Promise<void> {
    const { members, probe, from } = this.listener;
    const options = { localAddress: from, rejectUnauthorized: false, signal: AbortSignal.timeout(3 * PROBE_MS) };
    const answers = await Promise.all(
      members.map(({ address }) =>
        ask(`${probe.tls ? "https" : "http"}://${address}:${probe.port}${probe.path}`, options).catch(() => undefined),
      ),
    );
    this.healthy = members.filter((_, index) => answers[index]?.status === 200);
  }
}

export class Balancers {
  private readonly proxies = new Map<string, Proxy>();

  constructor(private readonly world: () => World) {}

  async reconcile(): Promise<void> {
    const wanted = new Map((this.world().listeners ?? []).map((one) => [`${one.address}:${one.port}`, one]));
    for (const [key, proxy] of this.proxies) if (!wanted.has(key) && this.proxies.delete(key)) proxy.close();
    for (const [key, listener] of wanted) {
      const proxy = this.proxies.get(key) ?? (await this.open(listener));
      this.proxies.set(key, Object.assign(proxy, { listener }));
    }
  }

  private async open(listener: LabListener): Promise<Proxy> {
    for (const address of [listener.address, listener.from]) {
      await run(["ip", "route", "replace", "local", address, "dev", "lo", "src", ADDRESSES.operator]);
    }
    return new Proxy(
      listener,
      (caller) => hasFault("vpn") || this.world().machines.some(({ address }) => address === caller),
    );
  }
}
