import type { Config } from "../config/schema";

/** What follows a machine's name in its two records. */
export type Suffixes = Record<"private" | "public", string>;

export function suffixesOf({ cloud, dns }: Pick<Config, "cloud" | "dns">): Suffixes {
  const [inner, outer] = cloud === "aws" ? ["-int", ""] : ["", "-pub"];
  return { private: dns.privateSuffix ?? inner, public: dns.publicSuffix ?? outer };
}

/** The name that EC2 gives an address, and that the cloud provider demands as the node's name. */
export function privateDnsName(address: string, region: string): string {
  return `ip-${address.replaceAll(".", "-")}.${region === "us-east-1" ? "ec2" : `${region}.compute`}.internal`;
}
