// Finds name and baseDomain in a domain that a 3.11 cluster had.
import { getDomain, getSubdomain } from "tldts";
import { FILL_IN } from "../config/values";
import { isUnderWildcardService } from "../openshift3/names";
import type { Draft } from "./draft";

const WILDCARD =
  "The old names lay under a service such as nip.io, with the old address. 3.11 needs a domain of yours.";

/** For the domain that is to be NAME.BASEDOMAIN. */
export function setClusterDomain(draft: Draft, given: string): void {
  const domain = normalised(given);
  const [name = "", ...above] = domain.split(".");
  if (isUnderWildcardService(domain) || !getSubdomain(domain)) return setBaseDomain(draft, domain);
  draft.set("name", name);
  draft.set("baseDomain", above.join("."));
}

/** For a domain that does not say what the cluster is called. */
export function setBaseDomain(draft: Draft, given: string): void {
  const domain = normalised(given);
  const isWildcard = isUnderWildcardService(domain);
  draft.need(
    "name",
    isWildcard ? WILDCARD : "The old domain names no cluster. Routes will be under apps.NAME.BASEDOMAIN.",
  );
  if (!isWildcard && getDomain(domain)) draft.set("baseDomain", domain);
  else draft.need("baseDomain", isWildcard ? WILDCARD : undefined);
}

/** Only `apps.` in front shows that the rest is the cluster's own domain. */
export function setDomainOfRoutes(draft: Draft, given: string): void {
  const [label, ...above] = normalised(given).split(".");
  if (label === "apps") setClusterDomain(draft, above.join("."));
  else setBaseDomain(draft, getSubdomain(given) ? above.join(".") : given);
}

function normalised(domain: string): string {
  return domain.includes(FILL_IN) ? "" : domain.toLowerCase().replace(/^\*?\.|\.$/g, "");
}
