// The other values at which the playbooks stop, most of them in their sanity checks.
import { isBlock } from "../config/paths";
import { MASK } from "../config/values";
import { installProblem, show, warning } from "../problems";
import type { Rule } from "../rules/rule";
import type { Data } from "./data";
import { FILE_VARIABLES } from "./known-variables";
import { LAST_PATCH, patchOf } from "./release";
import { blocksIn, isMasked, isOff, isOn, variablePath, variableProblem, variablesOf } from "./variables";

/** These may be blocks and lists, or text that holds JSON. */
const JSON_VARIABLES = [
  "container_runtime_extra_storage",
  "openshift_additional_projects",
  "openshift_additional_repos",
  "openshift_builddefaults_json",
  "openshift_buildoverrides_json",
  "openshift_crio_docker_gc_node_selector",
  "openshift_hosted_routers",
  "openshift_master_admission_plugin_config",
  "openshift_master_audit_config",
  "openshift_master_image_policy_config",
  "openshift_master_oauth_templates",
  "openshift_master_open_ports",
];

const GRANT_METHODS = ["auto", "prompt", "deny"];

/** The first playbooks that demand a cafile among the named certificates. */
const CAFILE_PATCH = 319;

function fromJson(text: string): Data | undefined {
  try {
    return JSON.parse(text) as Data;
  } catch {
    return undefined;
  }
}

const valuesAreReadable: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const variables = variablesOf(config);
    for (const name of JSON_VARIABLES) {
      const value = variables[name];
      if (typeof value === "string" && value !== MASK && fromJson(value) === undefined) {
        yield variableProblem(name, "is text, but not JSON. Write it as a block or a list, with no quotes around it.");
      }
    }
    const { openshift_node_open_ports: ports } = variables;
    if (typeof ports === "string" && ports !== MASK) {
      yield variableProblem(
        "openshift_node_open_ports",
        "is text, but must be a list of blocks with service and port.",
      );
    }
    const { openshift_master_oauth_grant_method: method = MASK } = variables;
    if (![MASK, ...GRANT_METHODS].includes(method as string)) {
      const message = `is ${show(method)}, but must be one of ${GRANT_METHODS.join(", ")}.`;
      yield variableProblem("openshift_master_oauth_grant_method", message);
    }
  },
};

const componentsAgree: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const variables = variablesOf(config);
    for (const broker of ["ansible_service_broker", "template_service_broker"]) {
      if (isOn(variables[`${broker}_remove`]) && isOn(variables[`${broker}_install`] ?? true)) {
        yield variableProblem(`${broker}_remove`, `is on, and so is ${broker}_install. Set that to false.`);
      }
    }
    const { openshift_logging_fluentd_nodeselector: fluentd } = variables;
    if (isOn(variables.openshift_logging_install_logging) && isBlock(fluentd) && Object.keys(fluentd).length > 1) {
      yield variableProblem("openshift_logging_fluentd_nodeselector", "has several labels, and may have one.");
    }
    const replicas =
      isOn(variables.openshift_metrics_install_metrics) && variables.openshift_metrics_cassandra_replicas;
    if (Number(replicas) > 1 && variables.openshift_metrics_cassandra_pvc_name !== undefined) {
      yield variableProblem("openshift_metrics_cassandra_pvc_name", "names one claim, which replicas cannot share.");
    }
  },
};

const sessionSecretsPair: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const variables = variablesOf(config);
    const names = ["openshift_master_session_auth_secrets", "openshift_master_session_encryption_secrets"] as const;
    const [signing = null, encrypting = null] = names.map((name) => variables[name]);
    if (signing === null && encrypting === null) return;
    if (!Array.isArray(signing) || !Array.isArray(encrypting) || signing.length !== encrypting.length) {
      yield variableProblem(names[0], `and ${names[1]} must be two lists of the same length.`);
      return;
    }
    const lengthsOf = (secrets: Data[]): number[] =>
      secrets.flatMap((secret) => (typeof secret === "string" && secret !== MASK ? secret.length : []));
    if (lengthsOf(signing).some((length) => length < 32)) {
      yield variableProblem(names[0], "has a secret of fewer than 32 characters.");
    }
    if (lengthsOf(encrypting).some((length) => ![16, 24, 32].includes(length))) {
      yield variableProblem(names[1], "has a secret whose length is not 16, 24 or 32 characters.");
    }
  },
};

/** Whether a registry's host fits a pattern such as *.example.com. Ports do not count. */
function fitsPattern(registry: string, pattern: string): boolean {
  const [host = ""] = registry
    .replace(/^\w+:\/\//, "")
    .toLowerCase()
    .split(/[:/]/);
  const [start = "", ...rest] = pattern.replace(/:[^:]*$/, "").split("*");
  return rest.length === 0 ? host === start : host.startsWith(start) && host.endsWith(rest.at(-1) ?? "");
}

const registriesAreAllowed: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const variables = variablesOf(config);
    const name = "openshift_master_image_policy_allowed_registries_for_import";
    const { openshift_master_image_policy_config: given } = variables;
    const policy = typeof given === "string" ? fromJson(given) : given;
    const entries = isBlock(policy) ? policy.allowedRegistriesForImport : undefined;
    const allowed = variables[name] ?? (entries ? blocksIn(entries).map(({ domainName }) => domainName ?? "") : null);
    if (allowed === null || isMasked(allowed)) return;
    if (!Array.isArray(allowed)) {
      yield variableProblem(name, "must be a list.");
      return;
    }
    const patterns = allowed.filter((pattern) => typeof pattern === "string");
    const prefixes = ["metrics", "logging", "service_catalog"].map((part) => `openshift_${part}_image_prefix`);
    for (const user of [...prefixes, "openshift_docker_insecure_registries"]) {
      const registries = [variables[user]].flat().filter((registry) => typeof registry === "string");
      const isRefused = (registry: string): boolean =>
        !["", MASK].includes(registry) && !patterns.some((pattern) => fitsPattern(registry, pattern));
      if (registries.some(isRefused)) {
        yield variableProblem(user, "names a registry that the image policy does not allow for import. Allow it.");
      }
    }
  },
};

const certificatesAreWhole: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const variables = variablesOf(config);
    const isReencrypted =
      variables.openshift_hosted_registry_routetermination === "reencrypt" &&
      !isOff(variables.openshift_hosted_manage_registry);
    const needs = {
      openshift_master_ca_certificate: variables.openshift_master_ca_certificate ? ["certfile", "keyfile"] : [],
      openshift_hosted_registry_routecertificates: isReencrypted ? ["certfile", "keyfile", "cafile"] : [],
    };
    for (const [name, keys] of Object.entries(needs)) {
      const files = variables[name];
      for (const key of keys.filter((file) => !(isBlock(files) && file in files))) {
        yield installProblem(variablePath(name, key), "is missing, and the playbooks demand it.");
      }
    }
    const named = blocksIn(variables.openshift_master_named_certificates);
    const needsCa =
      (patchOf(config) || LAST_PATCH) >= CAFILE_PATCH && !variables.openshift_named_certificate_omit_cafile;
    if (needsCa && named.length > 0 && named.every(({ cafile }) => cafile === undefined)) {
      const fix = "Add one, or set openshift_named_certificate_omit_cafile.";
      yield variableProblem("openshift_master_named_certificates", `has no entry with a cafile. ${fix}`);
    }
  },
};

const filesAreThere: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const variables = variablesOf(config);
    for (const name of FILE_VARIABLES.filter((key) => Object.keys(variables[key] ?? {}).length > 0)) {
      yield warning(variablePath(name), "names a file, and the playbooks stop unless the bastion has it.");
    }
  },
};

export const valueRules: Rule[] = [
  valuesAreReadable,
  componentsAgree,
  sessionSecretsPair,
  registriesAreAllowed,
  certificatesAreWhole,
  filesAreThere,
];
