// Checks of what users put into the inventory. openshift-ansible takes a misspelt variable without a word.
import { closest, distance } from "fastest-levenshtein";
import { MASK } from "../config/values";
import { problem, warning, type Problem } from "../problems";
import type { Rule } from "../rules/rule";
import { KNOWN_NAMES } from "./known-variables";
import { loginRules } from "./login-rules";
import { networkRules } from "./network-rules";
import { nodeRules } from "./node-rules";
import { REMOVED_SWITCHES, REMOVED_VARIABLES, USE_MONITORING } from "./removed-variables";
import { openshift3Of } from "./settings";
import { storageRules } from "./storage-rules";
import { valueRules } from "./value-rules";
import { isOn, variablePath, variableProblem } from "./variables";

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
  const path = variablePath(name);
  if (!/^[a-z_]\w{0,199}$/i.test(name)) return [problem(path, "is not the name of an Ansible variable.")];
  if (sourceOf(name)) return [problem(path, `comes from ${sourceOf(name)}, and must agree with it. Remove it.`)];
  const instead = REMOVED_VARIABLES.get(name);
  if (instead) return [variableProblem(name, `is removed in 3.11, and the playbooks stop at it. ${instead}`)];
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
    for (const name of REMOVED_SWITCHES) {
      if (!isOn(variables[name]) || isOn(variables.openshift_enable_unsupported_configurations)) continue;
      yield variableProblem(name, `is on, but 3.11 has no such component. ${USE_MONITORING}`);
    }
    const { oreg_url: images = MASK } = variables;
    if (images !== MASK && !(typeof images === "string" && images.endsWith("${component}:${version}"))) {
      const why = "so that the images have the release's tag";
      yield problem("openshift3.variables.oreg_url", `must end in \${component}:\${version}, ${why}.`);
    }
  },
};

export const inventoryRules: Rule[] = [
  variablesAreKnown,
  ...valueRules,
  ...loginRules,
  ...networkRules,
  ...nodeRules,
  ...storageRules,
];
