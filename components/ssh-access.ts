// How the bastion is reached, and the wait for it to answer.
import { once } from "node:events";
import { promisify } from "node:util";
import { setTimeout as sleep } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { Client, type ConnectConfig } from "ssh2";
import { BASTION_USER } from "../model/names";
import type { Plan } from "../model/plan";
import { PORTS } from "../model/ports";
import type { Secrets } from "../model/secrets";
import { Refusal } from "./refusal";
import type { SshKeys } from "./ssh-keys";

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

const ATTEMPT_MS = 10_000;
const PAUSE_MS = 2000;

export function sshAccess(
  plan: Plan,
  secrets: Secrets,
  keys: SshKeys,
  address: pulumi.Input<string>,
): pulumi.Output<SshAccess> {
  const { jumpHost } = plan.ssh;
  return pulumi.all([address, keys.host.publicKey, keys.deploy.privateKey]).apply(([host, hostKey, privateKey]) => ({
    ...{ host, port: PORTS.ssh, user: BASTION_USER, hostKey, privateKey },
    ...(jumpHost && { proxy: { ...jumpHost, privateKey: secrets.jumpHostKey } }),
  }));
}

/** Waits by the clock. The command provider counts attempts instead, and cannot say what the likely cause is. */
export async function waitForSsh(access: SshAccess, seconds: number, plan: Plan, outcome: string = ""): Promise<void> {
  const end = Date.now() + seconds * 1000;
  for (;;) {
    const failure = await tryToLogIn(access);
    if (!failure) return;
    if (Date.now() + PAUSE_MS >= end) {
      const cause = diagnose(failure, plan);
      throw new Refusal(`Cannot reach the bastion at ${access.host} within ${seconds} s: ${cause}${outcome}`);
    }
    await sleep(PAUSE_MS);
  }
}

interface Failure {
  /** Set if it was the jump host that failed. */
  jumpHost?: string;
  error: Error & { level?: string; code?: string };
}

async function tryToLogIn(access: SshAccess): Promise<Failure | undefined> {
  const [jump, bastion] = [new Client(), new Client()];
  let jumpHost = access.proxy?.host;
  try {
    let sock: ConnectConfig["sock"];
    if (access.proxy) {
      await logIn(jump, access.proxy);
      jumpHost = undefined;
      const tunnel = promisify(jump.forwardOut.bind(jump))("127.0.0.1", 0, access.host, access.port);
      sock = await Promise.race([tunnel, timeOut()]);
    }
    await logIn(bastion, access, sock);
    return undefined;
  } catch (error) {
    return { jumpHost, error: error as Failure["error"] };
  } finally {
    for (const client of [bastion, jump]) client.on("error", () => undefined).destroy();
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
    ...(hop.privateKey ? { privateKey: hop.privateKey } : { agent: process.env.SSH_AUTH_SOCK }),
    algorithms: { serverHostKey } as ConnectConfig["algorithms"],
    hostVerifier: (offered: Buffer): boolean => offered.toString("base64") === key,
  });
  await Promise.race([once(client, "ready"), timeOut()]);
}

function diagnose({ jumpHost, error }: Failure, { adminCidrs, ssh }: Plan): string {
  if (jumpHost) return `the jump host ${jumpHost} said: ${error.message}.\nCheck the settings under ssh.jumpHost.`;
  if (error.level === "client-authentication") {
    return "it rejected the stack's key.\nIts image must run cloud-init; see its console log.";
  }
  if (error.level === "handshake") return "it did not show the stack's host key.\nIts image must run cloud-init.";
  if (/refused/i.test(error.message))
    return "it refused the connection.\nIt runs, but sshd does not; see its console log.";
  const caller = ssh.jumpHost ? "the jump host" : "this machine";
  return (
    `${error.message.toLowerCase()}.\nThe likely cause is adminCidrs: it is ${adminCidrs.join(", ")}, and must include ` +
    `the address that ${caller} comes from. Otherwise the bastion is stopped or gone.`
  );
}
