// Dynamic DNS updates over TCP (RFC 2136), signed with TSIG if there is a key (RFC 8945).
// dns-packet, the library for the format, has neither class NONE nor records without data, and an update needs both.
import { createHmac, randomInt, timingSafeEqual } from "node:crypto";
import { connect } from "node:net";
import type { Rfc2136 } from "../model/plan";
import { TTL_SECONDS } from "../model/plan/dns";

export interface RecordUpdate extends Rfc2136 {
  keySecret?: string;
  zone: string;
  name: string;
  address: string;
  /** An address of the stack's own, which the name may have until now. */
  replaces?: string;
}

const TYPE = { A: 1, SOA: 6, TSIG: 250, ANY: 255 };
const CLASS = { IN: 1, NONE: 254, ANY: 255 };
const OPCODE_UPDATE = 5 << 11;
const IS_REPLY = 1 << 15;
const HEADER_BYTES = 12;
const ALLOWED_SKEW_SECONDS = 300;
const ANSWER_SECONDS = 15;

const DONE = 0;
const NAME_EXISTS = 6;
const RECORD_DIFFERS = 8;
const COMPLAINTS: Record<number, string> = {
  2: "the server failed (SERVFAIL)",
  4: "the server takes no updates (NOTIMP)",
  5: "the server refused the update. Check what it allows this key or this machine's address (REFUSED)",
  [RECORD_DIFFERS]: "the name exists already with other data, which shiftyard does not overwrite",
  9: "the server does not have the zone, or rejects the key. Check dns.publicZone, dns.rfc2136 and the clock (NOTAUTH)",
  10: "the name is outside the zone (NOTZONE)",
};

/** Only where the name is free, or has this very address already, or the one that it replaces. */
export async function addRecord(update: RecordUpdate): Promise<void> {
  const name = update.name;
  const address = addressBytes(update);
  const added = record(name, TYPE.A, CLASS.IN, TTL_SECONDS, address);
  if (update.replaces) {
    // A server applies one update whole, so the name is never without an address.
    const old = addressBytes({ ...update, address: update.replaces });
    const hasOld = record(name, TYPE.A, CLASS.IN, 0, old);
    const swapped = await send(update, [hasOld], [record(name, TYPE.A, CLASS.NONE, 0, old), added]);
    if (swapped !== RECORD_DIFFERS) return expectDone(swapped);
  }
  const code = await send(update, [record(name, TYPE.ANY, CLASS.NONE)], [added]);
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

function algorithmName({ keyAlgorithm }: RecordUpdate): Buffer {
  return domain(keyAlgorithm === "hmac-md5" ? "hmac-md5.sig-alg.reg.int" : keyAlgorithm);
}

/** `time` is the time of signing with the allowed skew, and `outcome` is the error code with any other data. */
function macOf(update: RecordUpdate, message: Buffer, time: Buffer, outcome: Buffer): Buffer {
  const { keyName = "", keyAlgorithm, keySecret = "" } = update;
  const covered = [message, domain(keyName), shorts(CLASS.ANY), number(4, 0), algorithmName(update), time, outcome];
  return createHmac(keyAlgorithm.replace("hmac-", ""), Buffer.from(keySecret, "base64"))
    .update(Buffer.concat(covered))
    .digest();
}

function sign(update: RecordUpdate, id: number, unsigned: Buffer): { tsig: Buffer; mac: Buffer } {
  const time = Buffer.concat([number(6, Math.floor(Date.now() / 1000)), shorts(ALLOWED_SKEW_SECONDS)]);
  const mac = macOf(update, unsigned, time, shorts(0, 0));
  const data = Buffer.concat([algorithmName(update), time, shorts(mac.length), mac, shorts(id, 0, 0)]);
  return { tsig: record(update.keyName ?? "", TYPE.TSIG, CLASS.ANY, 0, data), mac };
}

/** A name ends with an empty label, or with a pointer of two bytes. */
function endOfName(message: Buffer, start: number): number {
  let offset = start;
  for (;;) {
    const length = message.readUInt8(offset);
    if (length === 0) return offset + 1;
    if (length >= 0xc0) return offset + 2;
    offset += length + 1;
  }
}

/** A signature is the last record of a message. */
function startOfLastRecord(message: Buffer): number {
  let offset = HEADER_BYTES;
  for (let zones = message.readUInt16BE(4); zones > 0; zones--) offset = endOfName(message, offset) + 4;
  const records = message.readUInt16BE(6) + message.readUInt16BE(8) + message.readUInt16BE(10);
  for (let index = 1; index < records; index++) {
    const lengthAt = endOfName(message, offset) + 8;
    offset = lengthAt + 2 + message.readUInt16BE(lengthAt);
  }
  return offset;
}

/** A reply's MAC covers that of the request, so the reply to another request does not pass. */
function isSigned(update: RecordUpdate, reply: Buffer, requestMac: Buffer): boolean {
  try {
    const start = startOfLastRecord(reply);
    const typeAt = endOfName(reply, start);
    if (reply.readUInt16BE(typeAt) !== TYPE.TSIG) return false;
    const fields = reply.subarray(endOfName(reply, typeAt + 10));
    const time = fields.subarray(0, 8);
    const macEnd = 10 + fields.readUInt16BE(8);
    const originalId = fields.subarray(macEnd, macEnd + 2);
    const outcome = fields.subarray(macEnd + 2);
    const header = [originalId, reply.subarray(2, 10), shorts(reply.readUInt16BE(10) - 1)];
    const covered = [shorts(requestMac.length), requestMac, ...header, reply.subarray(HEADER_BYTES, start)];
    return (
      timingSafeEqual(fields.subarray(10, macEnd), macOf(update, Buffer.concat(covered), time, outcome)) &&
      Math.abs(Date.now() / 1000 - time.readUIntBE(0, 6)) <= time.readUInt16BE(6) &&
      outcome.readUInt16BE(0) === DONE
    );
  } catch (error) {
    // The reply ends too early, or its MAC has another length.
    if (/^ERR_(OUT_OF_RANGE|BUFFER_OUT_OF_BOUNDS|CRYPTO_TIMING)/.test((error as { code?: string }).code ?? ""))
      return false;
    throw error;
  }
}

/** Returns the answer's code. */
async function send(update: RecordUpdate, prerequisites: Buffer[], changes: Buffer[]): Promise<number> {
  const id = randomInt(2 ** 16);
  const message = (additional: Buffer[]): Buffer =>
    Buffer.concat([
      shorts(id, OPCODE_UPDATE, 1, prerequisites.length, changes.length, additional.length),
      domain(update.zone),
      shorts(TYPE.SOA, CLASS.IN),
      ...prerequisites,
      ...changes,
      ...additional,
    ]);
  const signed = update.keySecret ? sign(update, id, message([])) : undefined;
  const reply = await exchange(update, message(signed ? [signed.tsig] : []));
  if (reply.length < HEADER_BYTES || reply.readUInt16BE(0) !== id || !(reply.readUInt16BE(2) & IS_REPLY)) {
    throw new Error("the server's answer is not a reply to this update");
  }
  const code = reply.readUInt16BE(2) & 15;
  // A server cannot sign its rejection of a key, and every other code ends the update anyway.
  const isActedOn = code === DONE || code === NAME_EXISTS;
  if (signed && isActedOn && !isSigned(update, reply, signed.mac)) {
    throw new Error("the reply is not signed with the key. Check the server's address, its key and both clocks");
  }
  return code;
}

async function exchange({ server, port }: RecordUpdate, request: Buffer): Promise<Buffer> {
  const socket = connect({ host: server, port });
  const giveUp = (): void => void socket.destroy(new Error(`the server did not answer in ${ANSWER_SECONDS} s`));
  const deadline = setTimeout(giveUp, ANSWER_SECONDS * 1000);
  try {
    socket.write(Buffer.concat([shorts(request.length), request]));
    let received = Buffer.alloc(0);
    for await (const chunk of socket as AsyncIterable<Buffer>) {
      received = Buffer.concat([received, chunk]);
      const end = received.length < 2 ? Infinity : 2 + received.readUInt16BE(0);
      if (received.length >= end) return received.subarray(2, end);
    }
    throw new Error("the server closed the connection");
  } finally {
    clearTimeout(deadline);
  }
}
