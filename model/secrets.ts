import { readLogins } from "./config/credentials";
import type { Config } from "./config/schema";
import { RELEASE_REGISTRY } from "./release";

/** The settings that a plan leaves out. */
export interface Secrets {
  pullSecret: string;
  proxy: { http?: string; https?: string };
  jumpHostKey?: string;
  tsigSecret?: string;
  subscription?: Config["bastion"]["subscription"];
}

export const MASK = "masked";

export const MASKED_PULL_SECRET = pullSecretFor(RELEASE_REGISTRY, `${MASK}:${MASK}`);

/** The installer insists on a pull secret, though OKD's images are public. */
const OKD_PULL_SECRET = pullSecretFor("fake", "nobody:nothing");

function pullSecretFor(registry: string, login: string): string {
  return JSON.stringify({ auths: { [registry]: { auth: Buffer.from(login).toString("base64") } } });
}

export function secretsOf({
  pullSecret = OKD_PULL_SECRET,
  proxy: { http, https },
  ssh,
  dns,
  bastion,
}: Config): Secrets {
  return {
    pullSecret,
    proxy: { http, https },
    jumpHostKey: ssh.jumpHost?.privateKey,
    tsigSecret: dns.rfc2136?.keySecret,
    subscription: bastion.subscription,
  };
}

export function masked({ pullSecret, proxy }: Secrets): Secrets {
  const hide = (url?: string): string | undefined => url?.replace(/\/\/.*@/, `//${MASK}@`);
  return {
    pullSecret: pullSecret === OKD_PULL_SECRET ? pullSecret : MASKED_PULL_SECRET,
    proxy: { http: hide(proxy.http), https: hide(proxy.https) },
  };
}

/** The parts of the secrets, in each spelling that a program might print. */
export function secretWords({ pullSecret, proxy, subscription }: Secrets): string[] {
  const logins = pullSecret === OKD_PULL_SECRET ? [] : Object.values(readLogins(pullSecret).auths);
  const words = [
    ...logins.flatMap(({ auth = "" }) => [auth, Buffer.from(auth, "base64").toString().replace(/^.*?:/, "").trim()]),
    ...[proxy.http, proxy.https].flatMap((url) => {
      const password = url ? new URL(url).password : "";
      return [password, decodeURIComponent(password)];
    }),
    subscription?.password ?? "",
    subscription?.activationKey ?? "",
  ];
  return [...new Set(words)].filter(Boolean);
}
