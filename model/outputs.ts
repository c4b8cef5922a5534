import { BASTION_USER } from "./names";
import type { Plan } from "./plan";
import { PORTS } from "./plan/ports";

export function apiUrl({ names, release }: Plan): string {
  return `https://${names.api}:${release.major === 3 ? PORTS.master : PORTS.api}`;
}

/** The API under the name whose certificate is always the cluster's own, and never the user's. 3.11 has none such. */
export function internalApiUrl({ names, release }: Plan): string | undefined {
  return release.major === 3 ? undefined : `https://${names.apiInt}:${PORTS.api}`;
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
