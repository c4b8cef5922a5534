// The settings `proxy` and `trustBundle`, as a running cluster takes them. They may hold a password.
import { profileOf } from "../clouds";
import type { Plan } from "../plan";
import type { Secrets } from "../secrets";
import { proxySpecOf, type ProxySpec } from "./install-config";

export interface Egress {
  /** Empty without a proxy. */
  proxy: ProxySpec;
  /** The entries that come from `proxy.noProxy`. shiftyard has added the others. */
  ownNoProxy: string[];
  trustBundle: string;
  /** Whether the Proxy names the bundle, as the installer decides it. Otherwise only the nodes trust it. */
  trustInPods: boolean;
}

/** `trustBundle` must be as the installer gets it, with the authority of the bastion's registry. */
export function renderEgress(plan: Plan, secrets: Secrets, trustBundle: string = ""): Egress {
  const proxy = proxySpecOf(plan, secrets);
  const policy = plan.installOverrides?.additionalTrustBundlePolicy;
  // The plan lists the user's entries last, after the cloud's.
  const lastAdded = plan.noProxy.findLastIndex((entry) => profileOf(plan).noProxy.includes(entry));
  return {
    proxy: proxy ?? {},
    ownNoProxy: plan.noProxy.slice(lastAdded + 1),
    trustBundle,
    trustInPods: policy !== "Proxyonly" || proxy !== undefined,
  };
}
