// Checks of what users put into the inventory. openshift-ansible takes a misspelt variable without a word.
import { closest, distance } from "fastest-levenshtein";
import { pathText } from "../config/paths";
import { didYouMean, MASK } from "../config/values";
import { problem, show, warning, type Problem } from "../problems";
import type { Rule } from "../rules/rule";
import { openshift3Of, PROVIDER_KEYS } from "./settings";
import KNOWN_NAMES from "./variable-names.json";

const NEAR = 2;

/** The variables that each setting gives. */
const GIVEN_BY: Record<string, string[]> = {
  version: ["openshift_release", "openshift_version", "openshift_pkg_version", "openshift_image_tag"],
  "openshift3.type": ["openshift_deployment_type", "deployment_type"],
  "openshift3.sdn": ["os_sdn_network_plugin_name"],
  "openshift3.serviceCatalog": ["openshift_enable_service_catalog"],
  "openshift3.metrics": ["openshift_metrics_install_metrics"],
  "openshift3.logging": ["openshift_logging_install_logging"],
  "openshift3.identityProviders": ["openshift_master_identity_providers"],
  "openshift3.users": ["openshift_master_htpasswd_users", "openshift_master_htpasswd_file"],
  "openshift3.registries": ["oreg_auth_user", "oreg_auth_password", "openshift_additional_registry_credentials"],
  proxy: ["openshift_http_proxy", "openshift_https_proxy", "openshift_no_proxy"],
  network: ["osm_cluster_network_cidr", "osm_host_subnet_length", "openshift_portal_net"],
  "name and baseDomain": [
    "openshift_master_cluster_hostname",
    "openshift_master_cluster_public_hostname",
    "openshift_master_default_subdomain",
    "openshift_clusterid",
  ],
  "shiftyard itself": [
    "openshift_master_api_port",
    "openshift_master_console_port",
    "openshift_kubelet_name_override",
    "ansible_user",
    "ansible_ssh_user",
    "ansible_host",
    "ansible_become",
  ],
};

function sourceOf(variable: string): string | undefined {
  return Object.keys(GIVEN_BY).find((setting) => GIVEN_BY[setting]?.includes(variable));
}

function nameProblems(name: string): Problem[] {
  const path = pathText(["openshift3", "variables", name]);
  if (!/^[a-z_]\w{0,199}$/i.test(name)) return [problem(path, "is not the name of an Ansible variable.")];
  if (sourceOf(name)) return [problem(path, `comes from ${sourceOf(name)}, and must agree with it. Remove it.`)];
  if (KNOWN_NAMES.includes(name)) return [];
  const nearest = closest(name.toLowerCase(), KNOWN_NAMES);
  if (distance(name.toLowerCase(), nearest) <= NEAR) {
    const source = sourceOf(nearest) ? ` That comes from ${sourceOf(nearest)}.` : "";
    return [problem(path, `is not a variable of openshift-ansible. Did you mean "${nearest}"?${source}`)];
  }
  if (!name.startsWith("openshift_")) return [];
  return [warning(path, "is not a variable that openshift-ansible names, and may have no effect.")];
}

const variablesAreKnown: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const { variables } = openshift3Of(config);
    for (const name of Object.keys(variables)) yield* nameProblems(name);
    const { oreg_url: images = MASK } = variables;
    if (images !== MASK && !(typeof images === "string" && images.endsWith("${component}:${version}"))) {
      const why = "so that the images have the release's tag";
      yield problem("openshift3.variables.oreg_url", `must end in \${component}:\${version}, ${why}.`);
    }
  },
};

const providersAreWhole: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const { identityProviders = [] } = openshift3Of(config);
    const kinds = Object.keys(PROVIDER_KEYS);
    for (const [index, provider] of identityProviders.entries()) {
      const path = `openshift3.identityProviders[${index}]`;
      const kind = provider.kind ?? "missing";
      if (typeof kind !== "string" || !kinds.includes(kind)) {
        const fix = didYouMean(typeof kind === "string" ? kind : "", kinds) || ` Use one of ${kinds.join(", ")}.`;
        yield problem(`${path}.kind`, `is ${show(kind)}, which 3.11 does not have.${fix}`);
        continue;
      }
      // openshift-ansible also takes client_id for clientID.
      const given = Object.keys(provider).map((key) => key.replaceAll("_", "").toLowerCase());
      for (const key of ["name", ...(PROVIDER_KEYS[kind] ?? [])]) {
        if (!given.includes(key.toLowerCase())) yield problem(`${path}.${key}`, `is missing. ${kind} needs it.`);
      }
    }
  },
};

const usersCanLogIn: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const { identityProviders, users } = openshift3Of(config);
    for (const [name, hash] of Object.entries(users)) {
      const path = pathText(["openshift3", "users", name]);
      if (!/^[^\s:/%]+$/.test(name)) {
        yield problem(path, "cannot be a user's name. Use no space, colon, slash or percent sign.");
      } else if (hash !== MASK && !/^(\$(2[ay]|apr1)\$|\{SHA\})[\w$./+=]+$/.test(hash)) {
        yield problem(
          path,
          "is not a password's hash. Give what follows the colon in the output of htpasswd -nB NAME.",
        );
      }
    }
    const unused = identityProviders?.every(({ kind }) => kind !== "HTPasswdPasswordIdentityProvider");
    if (unused && Object.keys(users).length > 0) {
      yield problem("openshift3.users", "is set, but no identity provider is an HTPasswdPasswordIdentityProvider.");
    }
  },
};

export const inventoryRules: Rule[] = [variablesAreKnown, providersAreWhole, usersCanLogIn];
