// One attempt to log in, with pinned host keys and at most one jump.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { Client, type ConnectConfig } from "ssh2";

interface Hop {
  host: string;
  port: number;
  user: string;
  hostKey: string;
  /** Without one, the SSH agent is asked. */
  privateKey?: string;
}

export interface SshAccess extends Hop {
  proxy?: Hop;
}

export interface SshError extends Error {
  level?: string;
  /** Set if it was the jump host that failed. */
  jumpHost?: string;
}

const ATTEMPT_MS = 10_000;

export async function withSsh(access: SshAccess, use?: (client: Client) => Promise<void>): Promise<void> {
  const [jump, target] = [new Client(), new Client()];
  try {
    let sock: ConnectConfig["sock"];
    if (access.proxy) {
      const jumpHost = access.proxy.host;
      await logIn(jump, access.proxy).catch((error: Error) => Promise.reject(Object.assign(error, { jumpHost })));
      const tunnel = promisify(jump.forwardOut.bind(jump))("127.0.0.1", 0, access.host, access.port);
      sock = await Promise.race([tunnel, timeOut()]);
    }
    await logIn(target, access, sock);
    await use?.(target);
  } finally {
    for (const client of [target, jump]) client.on("error", () => undefined).destroy();
  }
}

async function timeOut(): Promise<never> {
  await sleep(ATTEMPT_MS, undefined, { ref: false });
  throw new Error("timed out");
}

async function logIn(client: Client, hop: Hop, sock?: ConnectConfig["sock"]): Promise<void> {
  const [type = "", key] = hop.hostKey.split(" ");
  const serverHostKey = type === "ssh-rsa" ? ["rsa-sha2-512", "rsa-sha2-256"] : [type];
  client.connect({
    ...{ sock, host: hop.host, port: hop.port, username: hop.user, readyTimeout: ATTEMPT_MS },
    keepaliveInterval: ATTEMPT_MS,
    ...(hop.privateKey ? { privateKey: hop.privateKey } : { agent: process.env.SSH_AUTH_SOCK }),
    algorithms: { serverHostKey } as ConnectConfig["algorithms"],
    hostVerifier: (offered: Buffer): boolean => offered.toString("base64") === key,
  });
  await Promise.race([once(client, "ready"), timeOut()]);
}
