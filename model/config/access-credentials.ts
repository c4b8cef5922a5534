// The secrets of the users' logins and certificates. No message here repeats the value.
import { createPrivateKey } from "node:crypto";
import { Invalid, MASK, scalar, type Value } from "./values";

const MOST_USERS = 1000;
/** bcrypt, and the two older kinds that the cluster reads. */
const HASH = /^(\$2[aby]\$\d\d\$[./A-Za-z0-9]{53}|\$apr1\$[./A-Za-z0-9]{1,8}\$[./A-Za-z0-9]{22}|\{SHA\}[+/\w]{27}=)$/;

export function usersOf(file: string): { name: string; hash: string }[] {
  return [...file.matchAll(/^(.+?):(.+)$/gm)].map(([, name = "", hash = ""]) => ({ name, hash }));
}

export const htpasswd: Value<string> = scalar("text, secret", (text) => {
  if (text === MASK) return text;
  const users = new Map<string, string>();
  for (const [index, line] of text.split("\n").entries()) {
    const [, name, hash = ""] = /^([^:]*):?(.*)$/s.exec(line.trim()) ?? [];
    if ((!name && !hash) || name?.startsWith("#")) continue;
    if (!name || !HASH.test(hash)) {
      throw new Invalid(`has no USER:HASH in line ${index + 1}. Make each line with: htpasswd -nB USER`);
    }
    if (/[/%]|^(\.\.?|~)$/.test(name)) throw new Invalid(`has a name in line ${index + 1} that no user can have.`);
    if (users.has(name)) throw new Invalid(`has a user in line ${index + 1} who is in an earlier line too.`);
    if (users.set(name, `${name}:${hash}\n`).size > MOST_USERS) throw new Invalid(`has over ${MOST_USERS} users.`);
  }
  if (users.size === 0) throw new Invalid("has no user. Make each line with: htpasswd -nB USER");
  return [...users.values()].join("");
});

export const certificateKey: Value<string> = scalar("PEM private key, secret", (text) => {
  try {
    return text === MASK ? text : createPrivateKey(text).export({ type: "pkcs8", format: "pem" }).toString();
  } catch {
    throw new Invalid("is not a PEM private key, or it has a passphrase.");
  }
});
