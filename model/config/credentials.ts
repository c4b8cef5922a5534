// Settings that hold keys, certificates or passwords. No message here repeats the value.
import { X509Certificate } from "node:crypto";
import type * as Sshpk from "sshpk";
import * as z from "zod";
import { Invalid, scalar, type Value } from "./values";

const PULL_SECRET_SOURCE = "Copy the whole of it from https://console.redhat.com/openshift/install/pull-secret.";
const PEM_BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----[^-]*-----END \1-----/g;

const registryLogins = z.looseObject({ auths: z.record(z.string(), z.looseObject({ auth: z.string().optional() })) });

export type RegistryLogins = z.infer<typeof registryLogins>;

function attempt<T>(read: () => T, message: string): T {
  try {
    return read();
  } catch {
    throw new Invalid(message);
  }
}

/** Loaded on first use: it costs a fifth of the time of `shiftyard check`. */
function sshpk(): typeof Sshpk {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require("sshpk") as typeof Sshpk;
}

export function readLogins(json: string): RegistryLogins {
  const parsed = attempt((): unknown => JSON.parse(json), `is not valid JSON. ${PULL_SECRET_SOURCE}`);
  const { data } = registryLogins.safeParse(parsed);
  if (!data || Object.keys(data.auths).length === 0) {
    throw new Invalid(`has no registries under "auths". ${PULL_SECRET_SOURCE}`);
  }
  for (const [registry, { auth = "" }] of Object.entries(data.auths)) {
    if (!z.base64().safeParse(auth).success || !Buffer.from(auth, "base64").includes(":")) {
      throw new Invalid(`has no valid "auth" (base64 of user:password) for ${JSON.stringify(registry)}.`);
    }
  }
  return data;
}

export const pullSecret: Value<string> = scalar("JSON, secret", (text) => JSON.stringify(readLogins(text)));

export const password: Value<string> = scalar("text, secret", (text) => {
  if (/\p{Cc}/u.test(text)) throw new Invalid("must be one line.");
  return text;
});

export const tsigSecret: Value<string> = scalar("base64, secret", (text) => {
  if (!z.base64().safeParse(text).success) throw new Invalid("must be base64, as between the quotes in a key's file.");
  return text;
});

/** sshpk does not know the keys of FIDO tokens. Such a key starts with its type, and ends with its application. */
function isHardwareKey(type: string, body: string): boolean {
  const content = Buffer.from(body, "base64");
  const isKnown = ["sk-ssh-ed25519@openssh.com", "sk-ecdsa-sha2-nistp256@openssh.com"].includes(type);
  return isKnown && content.indexOf(type) === 4 && content.includes("ssh:");
}

export const publicKey: Value<string> = scalar("SSH public key", (text) => {
  if (text.includes("PRIVATE KEY")) throw new Invalid("is a private key. Give the line in its .pub file instead.");
  const expected = "is not an SSH public key. Give the whole line of a .pub file, such as ssh-ed25519 AAAA... name.";
  const [, type, body, comment = ""] = /^(\S+)[ \t]+([A-Za-z0-9+/=]+)(?:[ \t]+(\P{Cc}*))?$/u.exec(text) ?? [];
  if (type === undefined) throw new Invalid(expected);
  const line = `${type} ${body} ${comment}`.trim();
  if (isHardwareKey(type, body ?? "")) return line;
  const key = attempt(() => sshpk().parseKey(`${type} ${body}`, "ssh"), expected);
  if (key.type === "dsa" || (key.type === "rsa" && key.size < 2048)) {
    throw new Invalid("is a key that current SSH servers refuse. Use Ed25519, ECDSA or RSA of at least 2048 bits.");
  }
  return line;
});

export const privateKey: Value<string> = scalar("SSH private key, secret", (text) => {
  const pem = `${text.replaceAll("\r\n", "\n")}\n`;
  attempt(() => sshpk().parsePrivateKey(pem, "pem"), "is not an SSH private key, or it has a passphrase.");
  return pem;
});

export const certificates: Value<string> = scalar("PEM certificates", (text) => {
  if (text.includes("PRIVATE KEY")) throw new Invalid("holds a private key. Give the certificates alone.");
  const blocks = text.match(PEM_BLOCK) ?? [];
  if (blocks.length === 0 || blocks.length !== text.split("-----BEGIN").length - 1) {
    throw new Invalid("must be whole PEM certificates, from -----BEGIN CERTIFICATE----- to its END line.");
  }
  return blocks
    .map((block, index) => attempt(() => new X509Certificate(block), `has a broken certificate at place ${index + 1}.`))
    .join("");
});

export function proxyUrl(schemes: string[]): Value<string> {
  const expected =
    `must be an ${schemes.join(" or ")} URL with no path, such as http://proxy.example.com:3128. ` +
    "In a password, write # / ? and % as %23 %2F %3F and %25.";
  return scalar("URL", (text) => {
    const url = attempt(() => new URL(/^\w+:\/\//.test(text) ? text : `http://${text}`), expected);
    const scheme = url.protocol.slice(0, -1);
    const plainHost = /^[a-z0-9._-]+$/.test(url.hostname);
    if (!schemes.includes(scheme) || !plainHost || url.pathname + url.search + url.hash !== "/") {
      throw new Invalid(expected);
    }
    const login = [url.username, url.password].filter(Boolean).map((part) => attempt(() => reencode(part), expected));
    // The port is always written, because curl and Go assume different ones.
    const port = url.port || (scheme === "http" ? "80" : "443");
    return `${scheme}://${login.length > 0 ? `${login.join(":")}@` : ""}${url.hostname}:${port}`;
  });
}

function reencode(part: string): string {
  return encodeURIComponent(decodeURIComponent(part));
}
