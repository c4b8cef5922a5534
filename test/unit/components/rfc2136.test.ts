// The server here signs as section 4.3 of RFC 8945 says. The lab's tests have a real BIND.
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { addRecord } from "../../../components/rfc2136";

const SECRET = btoa("the shared secret");
const hex = (text) => Buffer.from(text.replaceAll(" ", ""), "hex");
const short = (value) => hex(value.toString(16).padStart(4, "0"));
const KEY = Buffer.from("\x03key\0");
const ALGORITHM = Buffer.from("\x0bhmac-sha256\0");
const ZONE = Buffer.from("\x07example\x03com\0\0\x06\0\x01");

const unsigned = (request, code = 0) =>
  Buffer.concat([request.subarray(0, 2), short(0xa800 + code), hex("0001 0000 0000 0000"), ZONE]);

function signed(
  request,
  { code = 0, secret = SECRET, age = 0, requestMac = request.subarray(-38, -6), macBytes = 32 } = {},
) {
  const message = unsigned(request, code);
  const time = Buffer.concat([hex((Math.floor(Date.now() / 1000) - age).toString(16).padStart(12, "0")), short(300)]);
  const variables = [KEY, hex("00ff 00000000"), ALGORITHM, time, hex("0000 0000")];
  const mac = createHmac("sha256", Buffer.from(secret, "base64"))
    .update(Buffer.concat([short(32), requestMac, message, ...variables]))
    .digest()
    .subarray(0, macBytes);
  const data = Buffer.concat([ALGORITHM, time, short(mac.length), mac, request.subarray(0, 2), hex("0000 0000")]);
  message.writeUInt16BE(1, 10);
  return Buffer.concat([message, KEY, hex("00fa 00ff 00000000"), short(data.length), data]);
}

async function add(reply, settings = {}) {
  const server = createServer((socket) =>
    socket.once("data", (request) => {
      const answer = reply(request.subarray(2));
      socket.write(Buffer.concat([short(answer.length), answer.subarray(0, 5)]));
      setTimeout(() => socket.end(answer.subarray(5)), 10);
      socket.on("error", () => undefined);
    }),
  ).listen(0, "127.0.0.1");
  await once(server, "listening");
  const where = { server: "127.0.0.1", port: (server.address() as any).port, zone: "example.com" };
  const key = { keyName: "key", keyAlgorithm: "hmac-sha256" as const, keySecret: SECRET };
  return addRecord({ ...where, ...key, name: "api.example.com", address: "192.0.2.1", ...settings }).finally(() =>
    server.close(),
  );
}

test("a signed reply counts, and so does an unsigned one to an unsigned update", async () => {
  await expect(add(signed)).resolves.toBeUndefined();
  await expect(add(unsigned, { keySecret: undefined })).resolves.toBeUndefined();
});

test.each([
  ["has no signature", unsigned],
  ["says without a signature that the name exists", (request) => unsigned(request, 6)],
  ["is signed with another key", (request) => signed(request, { secret: btoa("other") })],
  ["was signed for another request", (request) => signed(request, { requestMac: Buffer.alloc(32) })],
  ["was signed too long ago", (request) => signed(request, { age: 400 })],
  ["has an empty MAC", (request) => signed(request, { macBytes: 0 })],
  ["was a refusal when it was signed", (request) => signed(request, { code: 5 }).fill(0, 3, 4)],
  ["ends within its signature", (request) => signed(request).subarray(0, 50)],
])("a reply that %s is an error", async (_, reply) => {
  await expect(add(reply)).rejects.toThrow("the reply is not signed with the key");
});

test("an echo of the update is no reply, and a rejected key is still named", async () => {
  await expect(add((request) => request)).rejects.toThrow("not a reply to this update");
  await expect(add((request) => unsigned(request, 9))).rejects.toThrow(/rejects the key.*NOTAUTH/);
});

describe("a record that replaces another", () => {
  /** The numbers of prerequisites and changes in each update, given the server's codes. */
  async function updatesFor(...codes) {
    const seen = [];
    const reply = (request) => {
      seen.push([request.readUInt16BE(6), request.readUInt16BE(8)]);
      return signed(request, { code: codes.shift() });
    };
    await add(reply, { replaces: "192.0.2.7" });
    return seen;
  }

  test("is swapped in one update", async () => {
    expect(await updatesFor(0)).toEqual([[1, 2]]);
  });

  test("may be there already, but takes nobody else's name", async () => {
    expect(await updatesFor(8, 6, 0)).toHaveLength(3);
    await expect(updatesFor(8, 6, 8)).rejects.toThrow("exists already with other data");
  });
});
