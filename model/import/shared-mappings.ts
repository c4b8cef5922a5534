// Variables that several predecessors have.
import { FILL_IN } from "../config/values";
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

/** Any other line may be part of a private key, or the sample that the installer's manual shortens with dots. */
export const publicKeys: Carried = converted("ssh.authorizedKeys", (draft, name) => {
  const lines = draft
    .text(name)
    .split("\n")
    .map((line) => line.trim());
  const keys = lines.filter((line) => /^[^#]/.test(line));
  return keys.every((key) => /^(ssh|ecdsa|sk)-\S+\s+[\w+/=]+(\s|$)/.test(key)) ? keys : [FILL_IN];
});
