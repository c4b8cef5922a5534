// Squid on the bastion, which is the nodes' only egress.
import type { BastionProxy, Plan } from "../plan";
import { coversDomain } from "../plan/egress";
import { PORTS } from "../plan/ports";

/** Squid refuses a list in which one entry covers another. */
function withoutCovered(domains: string[]): string[] {
  return domains.filter((name) => !domains.some((other) => other !== name && coversDomain(other, name)));
}

export function renderSquid({ network }: Plan, { allowedDomains, tlsPorts }: BastionProxy): string {
  const listed = withoutCovered(allowedDomains ?? []).map((domain) => `acl listed dstdomain -n ${domain}\n`);
  const limit = allowedDomains ? `${listed.join("")}http_access deny ${listed.length > 0 ? "!listed" : "all"}\n` : "";
  return `# Written by shiftyard. Changes are overwritten.
http_port 0.0.0.0:${PORTS.proxy}
cache deny all
shutdown_lifetime 1 second
forwarded_for delete
acl machines src ${network.machineCidr}
# The cloud's metadata holds the bastion's host key, and the firewall does not see what the bastion asks of itself.
acl inside dst 0.0.0.0/8 127.0.0.0/8 169.254.0.0/16 ${network.machineCidr} ::1 fc00::/7 fe80::/10
acl tunnel method CONNECT
acl tls port ${tlsPorts.join(" ")}
acl plain port ${PORTS.http}
http_access deny !machines
http_access deny tunnel !tls
http_access deny !tunnel !plain
${limit}http_access deny inside
http_access allow all
`;
}
