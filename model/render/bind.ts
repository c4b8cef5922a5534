// The bastion's DNS server: the cluster's zone, a reverse zone for each /24, and forwarding for all else.
import { reverseName, reverseZone } from "../cidr";
import { bastionOf, entryOf, type Addresses, type Plan } from "../plan";
import { TTL_SECONDS } from "../plan/dns";

/** By file name. On the host, named.conf also gets that system's folder, and forwarders if it has none. */
export function renderBind(plan: Plan, addresses: Addresses): Record<string, string> {
  const zones = new Map<string, string[]>();
  const add = (zone: string, line: string): void => void zones.set(zone, [...(zones.get(zone) ?? []), line]);
  for (const { name, machine, reverse } of plan.records) {
    const address = entryOf(addresses, machine);
    add(plan.names.domain, `${name}. IN A ${address}`);
    if (reverse) add(reverseZone(address), `${reverseName(address)}. IN PTR ${name}.`);
  }
  const files = [...zones].map(([zone, lines]): [string, string] => [fileOf(zone), renderZone(plan, zone, lines)]);
  return { "named.conf": renderSettings(plan, [...zones.keys()]), ...Object.fromEntries(files) };
}

function fileOf(zone: string): string {
  return `zones/${zone}.zone`;
}

/** The serial number is constant, since no other server copies the zone. */
function renderZone(plan: Plan, zone: string, lines: string[]): string {
  const server = `${bastionOf(plan).hostname}.`;
  return `; Written by shiftyard. Changes are overwritten.
$ORIGIN ${zone}.
$TTL ${TTL_SECONDS}
@ IN SOA ${server} hostmaster.${plan.names.domain}. 1 1h 15m 1w ${TTL_SECONDS}
@ IN NS ${server}
${lines.join("\n")}
`;
}

function renderSettings({ network }: Plan, zones: string[]): string {
  const forwarders = network.resolvers.map((address) => `${address}; `).join("");
  const options = [
    "listen-on-v6 { none; };",
    `allow-query { localhost; ${network.machineCidr}; };`,
    "allow-transfer { none; };",
    // A company's own zones are rarely signed, and its resolvers know private addresses.
    "dnssec-validation no;",
    "empty-zones-enable no;",
    ...(forwarders ? [`forwarders { ${forwarders}}; forward only;`] : []),
  ];
  return `# Written by shiftyard. Changes are overwritten.
options {
${options.map((line) => `  ${line}\n`).join("")}};
${zones.map((zone) => `zone "${zone}" { type primary; file "${fileOf(zone)}"; };\n`).join("")}`;
}
