import { BASTION_USER } from "./names";
import type { Plan } from "./plan";
import { PORTS } from "./ports";

export function apiUrl({ names, release }: Plan): string {
  return `https://${names.api}:${release.major === 3 ? PORTS.master : PORTS.api}`;
}

export function consoleUrl({ names }: Plan): string {
  return `https://${names.console}`;
}

export function sshCommand({ ssh: { jumpHost } }: Plan, bastionAddress: string): string {
  const jump = jumpHost ? ` -J ${jumpHost.user}@${jumpHost.host}:${jumpHost.port}` : "";
  return `ssh${jump} ${BASTION_USER}@${bastionAddress}`;
}

/** Lines for /etc/hosts, where the cluster has no public records. */
export function hostsEntries({ names }: Plan, apiAddress: string, appsAddress: string = apiAddress): string {
  const lineOf = (name: string): string => `${name === names.api ? apiAddress : appsAddress} ${name}\n`;
  return [...new Set([names.api, names.console, names.oauth])].map(lineOf).join("");
}
