import { BASTION_USER } from "./names";
import type { Plan } from "./plan";
import { PORTS } from "./ports";

export function apiUrl({ names }: Plan): string {
  return `https://${names.api}:${PORTS.api}`;
}

export function consoleUrl({ names }: Plan): string {
  return `https://${names.console}`;
}

export function sshCommand({ ssh: { jumpHost } }: Plan, bastionAddress: string): string {
  const jump = jumpHost ? ` -J ${jumpHost.user}@${jumpHost.host}:${jumpHost.port}` : "";
  return `ssh${jump} ${BASTION_USER}@${bastionAddress}`;
}

/** Lines for /etc/hosts, where the cluster has no public records. */
export function hostsEntries({ names }: Plan, frontAddress: string): string {
  return [names.api, names.console, names.oauth].map((name) => `${frontAddress} ${name}\n`).join("");
}
