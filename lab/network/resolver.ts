// DNS for machines, which also see their network's private zones, and for the operator, who does not.
import { createSocket } from "node:dgram";
import * as dns from "dns-packet";
import { hasFault } from "../faults";
import { SITES } from "../internet/sites";
import { ADDRESSES, OPENSTACK_HOST, PROXY } from "../places";
import type { LabZone, World } from "../world";

const NO_SUCH_NAME = 3;
const REFUSED = 5;

const INTERNET: LabZone["records"] = [
  ...SITES.map((name) => ({ name, type: "A", values: [ADDRESSES.web] })),
  { name: PROXY.host, type: "A", values: [ADDRESSES.proxy] },
  { name: OPENSTACK_HOST, type: "A", values: [ADDRESSES.openstack] },
];

export function startResolver(world: () => World): void {
  for (const address of ["127.0.0.1", ADDRESSES.resolver, ADDRESSES.publicResolver]) {
    const socket = createSocket("udp4");
    socket.on("message", (message, from) => {
      const { id, questions = [] } = dns.decode(message);
      const [question] = questions;
      if (!question) return;
      const reply = (answer: Buffer): void => socket.send(answer, from.port, from.address, () => undefined);
      if (address === ADDRESSES.resolver && hasFault("resolver-refuses")) {
        return reply(dns.encode({ type: "response", id, flags: REFUSED, questions }));
      }
      // Without the client's options: a cookie in one answer would make BIND demand one in every answer.
      if (/\.(corp|open)\.example\.org$/i.test(question.name)) return askCompany(dns.encode({ id, questions }), reply);
      const records = lookUp(world(), from.address, question.name.toLowerCase());
      const answers = records
        .filter(({ type }) => type === question.type)
        .flatMap(({ type, values, ttl = 1 }) =>
          values.map((data) => ({ name: question.name, type, ttl, data }) as dns.Answer),
        );
      const flags = dns.RECURSION_DESIRED | dns.RECURSION_AVAILABLE | (records.length > 0 ? 0 : NO_SUCH_NAME);
      reply(dns.encode({ type: "response", id, flags, questions, answers }));
    });
    socket.bind(53, address);
  }
}

function askCompany(question: Buffer, reply: (answer: Buffer) => void): void {
  const socket = createSocket({ type: "udp4", signal: AbortSignal.timeout(3000) });
  socket
    .on("message", reply)
    .on("error", () => undefined)
    .send(question, 53, ADDRESSES.companyDns);
}

/** A private zone hides the public one, also for names that it does not have. */
function lookUp({ machines, zones, listeners = [] }: World, client: string, name: string): LabZone["records"] {
  const [, ofEc2] = /^ip-([\d-]+)\.ec2\.internal$/.exec(name) ?? [];
  const [, embedded = ofEc2?.replaceAll("-", ".")] = /(?:^|\.)((?:\d+\.){3}\d+)\.(?:nip|sslip)\.io$/.exec(name) ?? [];
  if (embedded) return [{ name, type: "A", values: [embedded] }];
  const balancer = listeners.find((listener) => listener.name?.toLowerCase() === name);
  if (balancer) return [{ name, type: "A", values: [balancer.address] }];
  const network = machines.find(({ address, running }) => running && address === client)?.network ?? "";
  const holding = zones
    .filter((zone) => `.${name}`.endsWith(`.${zone.name}`))
    .sort((a, b) => b.name.length - a.name.length);
  const zone =
    holding.find(({ networks }) => networks.includes(network)) ?? holding.find(({ networks }) => networks.length === 0);
  const labels = name.split(".");
  for (const candidate of [name, ...labels.map((_, index) => ["*", ...labels.slice(index + 1)].join("."))]) {
    const found = (zone?.records ?? INTERNET).filter((record) => record.name === candidate);
    if (found.length > 0) return found;
  }
  return [];
}
