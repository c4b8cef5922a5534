// How pulumi-resource-command connects: counted attempts with a growing pause, and at most one jump.
// It sends no SSH keep-alives, so it never notices an sshd that has frozen.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Client, type ConnectConfig } from "ssh2";

export interface Connection {
  host: string;
  port?: number;
  user?: string;
  privateKey?: string;
  hostKey?: string;
  dialErrorLimit?: number;
  perDialTimeout?: number;
  proxy?: Connection;
}

async function withRetries<T>({ dialErrorLimit = 10 }: Connection, attempt: () => Promise<T>): Promise<T> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (cause) {
      if (failures === dialErrorLimit)
        throw new Error(`after ${failures} failed attempts: ${String(cause)}`, { cause });
      await sleep(Math.min(100 * 1.5 ** failures, 5000));
    }
  }
}

async function logIn(hop: Connection, sock?: ConnectConfig["sock"]): Promise<Client> {
  const [type, key] = hop.hostKey?.split(" ") ?? [];
  const client = new Client().on("error", () => undefined);
  client.connect({
    ...{ sock, host: hop.host, port: hop.port, username: hop.user ?? "root", privateKey: hop.privateKey },
    readyTimeout: (hop.perDialTimeout ?? 15) * 1000,
    algorithms: type ? ({ serverHostKey: [type] } as ConnectConfig["algorithms"]) : undefined,
    hostVerifier: (offered: Buffer): boolean => key === undefined || offered.toString("base64") === key,
  });
  await once(client, "ready");
  return client;
}

export async function dial(target: Connection): Promise<{ client: Client; close: () => void }> {
  const { proxy } = target;
  if (!proxy) {
    const client = await withRetries(target, () => logIn(target));
    return { client, close: () => client.end() };
  }
  const jump = await withRetries(proxy, () => logIn(proxy));
  const tunnel = await withRetries(target, () =>
    promisify(jump.forwardOut.bind(jump))("127.0.0.1", 0, target.host, target.port ?? 22),
  );
  // The real provider repeats the inner handshake on the same tunnel, which cannot succeed.
  return { client: await logIn(target, tunnel), close: () => jump.end() };
}
