// Dynamic DNS updates over TCP (RFC 2136), signed with TSIG if there is a key (RFC 8945).
// dns-packet, the library for the format, has neither class NONE nor records without data, and an update needs both.
import { createHmac, randomInt } from "node:crypto";
import { connect } from "node:net";
import { TTL_SECONDS, type Rfc2136 } from "../model/dns";

export interface RecordUpdate extends Rfc2136 {
  keySecret?: string;
  zone: string;
  name: string;
  address: string;
}

const TYPE = { A: 1, SOA: 6, TSIG: 250, ANY: 255 };
const CLASS = { IN: 1, NONE: 254, ANY: 255 };
const OPCODE_UPDATE = 5 << 11;
const ALLOWED_SKEW_SECONDS = 300;

const [DONE, NAME_EXISTS, RECORD_DIFFERS] = [0, 6, 8];
const COMPLAINTS: Record<number, string> = {
  2: "the server failed (SERVFAIL)",
  4: "the server takes no updates (NOTIMP)",
  5: "the server refused the update. Check what it allows this key or this machine's address (REFUSED)",
  [RECORD_DIFFERS]: "the name exists already with other data, which shiftyard does not overwrite",
  9: "the server does not have the zone, or rejects the key. Check dns.publicZone, dns.rfc2136 and the clock (NOTAUTH)",
  10: "the name is outside the zone (NOTZONE)",
};

/** Only where the name is free, or has this very address already. */
export async function addRecord(update: RecordUpdate): Promise<void> {
  const [name, address] = [update.name, addressBytes(update)];
  const isFree = record(name, TYPE.ANY, CLASS.NONE);
  const code = await send(update, [isFree], [record(name, TYPE.A, CLASS.IN, TTL_SECONDS, address)]);
  expectDone(code === NAME_EXISTS ? await send(update, [record(name, TYPE.A, CLASS.IN, 0, address)], []) : code);
}

/** Only this address, so a name that someone has taken over stays. */
export async function removeRecord(update: RecordUpdate): Promise<void> {
  expectDone(await send(update, [], [record(update.name, TYPE.A, CLASS.NONE, 0, addressBytes(update))]));
}

/** Sends an update that changes nothing, to learn whether the server would take one. */
export async function tryUpdate(update: RecordUpdate): Promise<void> {
  await removeRecord({ ...update, address: "0.0.0.0" });
}

function expectDone(code: number): void {
  if (code !== DONE) throw new Error(COMPLAINTS[code] ?? `the server answered with code ${code}`);
}

function addressBytes({ address }: RecordUpdate): Buffer {
  return Buffer.from(address.split(".").map(Number));
}

function number(bytes: number, value: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntBE(value, 0, bytes);
  return buffer;
}

function shorts(...values: number[]): Buffer {
  return Buffer.concat(values.map((value) => number(2, value)));
}

function domain(name: string): Buffer {
  return Buffer.concat([...name.split("."), ""].flatMap((label) => [number(1, label.length), Buffer.from(label)]));
}

function record(name: string, type: number, kind: number, ttl: number = 0, data: Buffer = Buffer.alloc(0)): Buffer {
  return Buffer.concat([domain(name), shorts(type, kind), number(4, ttl), shorts(data.length), data]);
}

function signature({ keyName = "", keyAlgorithm, keySecret = "" }: RecordUpdate, id: number, unsigned: Buffer): Buffer {
  const algorithm = domain(keyAlgorithm === "hmac-md5" ? "hmac-md5.sig-alg.reg.int" : keyAlgorithm);
  const time = Buffer.concat([number(6, Math.floor(Date.now() / 1000)), shorts(ALLOWED_SKEW_SECONDS)]);
  const covered = [unsigned, domain(keyName), shorts(CLASS.ANY), number(4, 0), algorithm, time, shorts(0, 0)];
  const mac = createHmac(keyAlgorithm.replace("hmac-", ""), Buffer.from(keySecret, "base64"))
    .update(Buffer.concat(covered))
    .digest();
  return record(
    keyName,
    TYPE.TSIG,
    CLASS.ANY,
    0,
    Buffer.concat([algorithm, time, shorts(mac.length), mac, shorts(id, 0, 0)]),
  );
}

/** Returns the answer's code. */
async function send(update: RecordUpdate, prerequisites: Buffer[], changes: Buffer[]): Promise<number> {
  const id = randomInt(2 ** 16);
  const message = (additional: Buffer[]): Buffer =>
    Buffer.concat([
      shorts(id, OPCODE_UPDATE, 1, prerequisites.length, changes.length, additional.length),
      ...[domain(update.zone), shorts(TYPE.SOA, CLASS.IN), ...prerequisites, ...changes, ...additional],
    ]);
  const request = message(update.keySecret ? [signature(update, id, message([]))] : []);

  const socket = connect({ host: update.server, port: update.port, timeout: 15_000 });
  socket.on("timeout", () => socket.destroy(new Error("the server did not answer in 15 s")));
  socket.write(Buffer.concat([shorts(request.length), request]));
  let answer = Buffer.alloc(0);
  for await (const chunk of socket as AsyncIterable<Buffer>) {
    answer = Buffer.concat([answer, chunk]);
    // After the length and the ID come the flags, which end with the code.
    if (answer.length >= 6) return answer.readUInt16BE(4) & 15;
  }
  throw new Error("the server closed the connection");
}
