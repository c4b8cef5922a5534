// Variables that several predecessors have.
import { FILL_IN } from "../config/values";
import { isUnderWildcardService } from "../openshift3/names";
import { converted, onlyIf, type Carried } from "./system";

const POLICIES = new Map([
  ["anti-affinity", "strict"],
  ["soft-anti-affinity", "soft"],
]);

export const antiAffinity: Carried = {
  to: "openstack.antiAffinity",
  carry(draft, name) {
    const policy = POLICIES.get(draft.words(name)[0] ?? "");
    return policy ? draft.set("openstack.antiAffinity", policy) : "The masters can be kept apart, but not together.";
  },
};

/** It must follow the proxy's URLs. */
export const noProxy: Carried = onlyIf(
  (draft) => draft.get("proxy") !== undefined,
  "There is no proxy.",
  converted("proxy.noProxy", (draft, name) => draft.words(name)),
);

/** Under a wildcard service, shiftyard puts the new cluster's own address before the service's name. */
export const baseDomain: Carried = {
  to: "baseDomain",
  carry(draft, name) {
    const domain = draft.text(name).replace(/\.$/, "");
    if (!isUnderWildcardService(domain)) return draft.set("baseDomain", domain);
    const service = domain.toLowerCase().split(".").slice(-2).join(".");
    draft.set("baseDomain", service === "xip.io" ? "nip.io" : service);
    if (service === "xip.io") return "xip.io has shut down, so this is nip.io.";
    return service === domain ? undefined : "The new cluster's address takes the place of the old one.";
  },
};

/** The installer knows the names of its own plugins in any case. */
export function pluginOf(networkType: string): "ovn" | "removed" | "third party" {
  if (/^(OVNKubernetes)?$/i.test(networkType)) return "ovn";
  return /^(OpenShiftSDN|Kuryr)$/i.test(networkType) ? "removed" : "third party";
}

export const networkPlugin: Carried = {
  to: "install.overrides",
  carry(draft, name) {
    const plugin = pluginOf(draft.text(name));
    if (plugin === "third party") return draft.override("networking.networkType", draft.text(name));
    return plugin === "ovn" ? "That is the default." : "OVN-Kubernetes has replaced this plugin.";
  },
};

export function pluginDifferences(networkType: string): string[] {
  switch (pluginOf(networkType)) {
    case "ovn":
      return [];
    case "removed":
      return [
        `The network plugin changes from ${networkType} to OVN-Kubernetes: no release after 4.14 installs the old one. ` +
          "Review your network policies, egress addresses and MTU.",
      ];
    case "third party":
      return ["The network plugin is not OpenShift's own. Name its manifests in install.manifests."];
  }
}

/** Any other line may be part of a private key, or the sample that the installer's manual shortens with dots. */
export const publicKeys: Carried = converted("ssh.authorizedKeys", (draft, name) => {
  const lines = draft
    .text(name)
    .split("\n")
    .map((line) => line.trim());
  const keys = lines.filter((line) => /^[^#]/.test(line));
  return keys.every((key) => /^(ssh|ecdsa|sk)-\S+\s+[\w+/=]+(\s|$)/.test(key)) ? keys : [FILL_IN];
});
