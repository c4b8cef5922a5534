// Reads the inventory's variables as the playbooks do.
import { isBlock, pathText } from "../config/paths";
import type { Config } from "../config/schema";
import { MASK } from "../config/values";
import { installProblem, type Problem } from "../problems";
import type { Data } from "./data";
import { versionsOf } from "./release";
import { openshift3Of } from "./settings";

export type Variables = Record<string, Data | undefined>;

/** The repositories have moved, and the images of these parts may be gone. */
const END_OF_LIFE: Variables = {
  openshift_enable_origin_repo: false,
  openshift_epel_rpm_url:
    "https://archives.fedoraproject.org/pub/archive/epel/7/x86_64/Packages/e/epel-release-7-14.noarch.rpm",
  openshift_hosted_manage_registry_console: false,
  openshift_cluster_monitoring_operator_install: false,
  ansible_service_broker_install: false,
};

export function productDefaults(type: "origin" | "enterprise"): Variables {
  return type === "origin" ? END_OF_LIFE : {};
}

/** The user's variables, over those of shiftyard that switch a component on or off. */
export function variablesOf(config: Config): Variables {
  const { serviceCatalog, metrics, logging, variables } = openshift3Of(config);
  return {
    openshift_enable_service_catalog: serviceCatalog,
    openshift_metrics_install_metrics: metrics,
    openshift_logging_install_logging: logging,
    ...productDefaults(versionsOf(config).type),
    ...variables,
  };
}

/** Ansible's filter `bool`. */
export function isOn(value: Data | undefined): boolean {
  return typeof value !== "object" && /^(true|yes|on|1)$/i.test(String(value));
}

/** For a switch that is on unless it is set. One that is encrypted may be either. */
export function isOff(value: Data | undefined): boolean {
  return value !== undefined && value !== MASK && !isOn(value);
}

/** Whether any part is a secret, which `check` cannot read. */
export function isMasked(value: Data | undefined): boolean {
  return typeof value === "object" && value !== null ? Object.values(value).some(isMasked) : value === MASK;
}

export function blocksIn(value: Data | undefined): Variables[] {
  return Array.isArray(value) ? (value.filter(isBlock) as Variables[]) : [];
}

export function variablePath(name: string, ...inner: PropertyKey[]): string {
  return pathText(["openshift3", "variables", name, ...inner]);
}

/** Variables count at the install alone, so no later update is refused for one. */
export function variableProblem(name: string, message: string): Problem {
  return installProblem(variablePath(name), message);
}
