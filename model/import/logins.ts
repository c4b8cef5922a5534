// The logins of a 3.11 cluster, which both of its predecessors have.
import { FILL_IN } from "../config/values";
import type { Data } from "../openshift3/data";
import { HTPASSWD, HTPASSWD_PATH_KEYS } from "../openshift3/identity-providers";
import type { Draft } from "./draft";
import { readYaml } from "./literal";
import { readPythonLiteral } from "./python-literal";
import { isMap, Unreadable, type Block } from "./source";
import type { Carried } from "./system";

export const NO_HTPASSWD = "No identity provider reads an htpasswd file.";

export function addRegistry(draft: Draft, host: string, user: Data, hint?: string): void {
  const registries = (draft.get("openshift3.registries") ?? []) as Block[];
  const index = registries.findIndex((registry) => registry.host === host);
  const path = ["openshift3", "registries", index < 0 ? registries.length : index];
  draft.set(path, { host, user });
  draft.secret([...path, "password"], { hint });
}

export function needRegistry(draft: Draft, host: string): void {
  const registries = (draft.get("openshift3.registries") ?? []) as Block[];
  if (!registries.some((registry) => registry.host === host)) addRegistry(draft, host, FILL_IN);
}

/** Whether the identity providers, if any are set, leave a place for `openshift3.users`. */
export function takesUsers(draft: Draft): boolean {
  const providers = draft.get("openshift3.identityProviders");
  return !Array.isArray(providers) || JSON.stringify(providers).includes(HTPASSWD);
}

/** Terraform holds the list as text, and so may an inventory. */
export const identityProviders: Carried = {
  to: "openshift3.identityProviders",
  carry(draft, name) {
    const providers = decoded(draft.raw(name));
    draft.set("openshift3.identityProviders", Array.isArray(providers) ? providers.map(withoutPath) : FILL_IN);
    return Array.isArray(providers) ? undefined : "Its value is not a list of providers.";
  },
};

/** The htpasswd file has one place in 3.11, whose playbooks refuse a provider that names one. */
function withoutPath(provider: Data): Data {
  if (!isMap(provider) || provider.kind !== HTPASSWD) return provider;
  return Object.fromEntries(Object.entries(provider).filter(([key]) => !HTPASSWD_PATH_KEYS.includes(key)));
}

export function decoded(value: Data): Data {
  try {
    const place = { file: "", line: 1 };
    return typeof value === "string" ? (readPythonLiteral(value, place) ?? readYaml(value, place)) : value;
  } catch (error) {
    if (error instanceof Unreadable) return FILL_IN;
    throw error;
  }
}
