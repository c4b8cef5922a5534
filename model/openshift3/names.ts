import { profileOf } from "../clouds";
import type { Config } from "../config/schema";
import { isWildcardService } from "../names";

/** What follows a machine's name in its two records. */
export type Suffixes = Record<"private" | "public", string>;

export function suffixesOf({ cloud, dns }: Pick<Config, "cloud" | "dns">): Suffixes {
  const defaults = profileOf({ cloud }).openshift3?.suffixes;
  // The defaults are absent only on a cloud that has no 3.11, which another rule refuses.
  return {
    private: dns.privateSuffix ?? defaults?.private ?? "",
    public: dns.publicSuffix ?? defaults?.public ?? "-pub",
  };
}

/** Such a service answers for every name under it. xip.io is gone, and old inventories still name it. */
export function isUnderWildcardService(domain: string): boolean {
  const service = domain.toLowerCase().split(".").slice(-2).join(".");
  return isWildcardService(service) || service === "xip.io";
}
