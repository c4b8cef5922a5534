// The header of the PROXY protocol, in both its versions, for TCP over IPv4.
import { isIPv4 } from "node:net";

export interface Ends {
  source: string;
  sourcePort: number;
  target: string;
  targetPort: number;
}

const SIGNATURE = Buffer.from("\r\n\r\n\0\r\nQUIT\n");
const FIXED_BYTES = 16;
const COMMAND = { local: 0x20, proxy: 0x21 };
const TCP_OVER_IPV4 = 0x11;
const ADDRESS_BYTES = 12;

const bytesOf = (address: string): number[] => address.split(".").map(Number);
const shortOf = (value: number): number[] => [value >> 8, value & 255];

/** Without `ends` the connection is the sender's own, such as a probe. */
export function headerOf(version: 1 | 2, ends?: Ends): Buffer {
  if (version === 1) {
    const words = ends ? ["TCP4", ends.source, ends.target, ends.sourcePort, ends.targetPort] : ["UNKNOWN"];
    return Buffer.from(`PROXY ${words.join(" ")}\r\n`);
  }
  if (!ends) return Buffer.from([...SIGNATURE, COMMAND.local, 0, ...shortOf(0)]);
  const body = [...[ends.source, ends.target].flatMap(bytesOf), ...[ends.sourcePort, ends.targetPort].flatMap(shortOf)];
  return Buffer.from([...SIGNATURE, COMMAND.proxy, TCP_OVER_IPV4, ...shortOf(body.length), ...body]);
}

/** Like HAProxy's accept-proxy, it wants the whole header in the first segment. Returns nothing for any other start. */
export function readHeader(start: Buffer): { length: number; source?: string } | undefined {
  const [line, source] = /^PROXY (?:UNKNOWN.*|TCP4 (\S+) \S+ \d+ \d+)\r\n/.exec(start.toString("latin1")) ?? [];
  if (line) return source === undefined || isIPv4(source) ? { length: line.length, source } : undefined;
  if (start.length < FIXED_BYTES || !start.subarray(0, SIGNATURE.length).equals(SIGNATURE)) return undefined;
  const [command, family] = start.subarray(SIGNATURE.length);
  const length = FIXED_BYTES + start.readUInt16BE(FIXED_BYTES - 2);
  if (start.length < length) return undefined;
  if (command === COMMAND.local) return { length };
  if (command !== COMMAND.proxy || family !== TCP_OVER_IPV4 || length < FIXED_BYTES + ADDRESS_BYTES) return undefined;
  return { length, source: start.subarray(FIXED_BYTES, FIXED_BYTES + 4).join(".") };
}
