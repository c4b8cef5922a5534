// The variables that place pods on nodes, and which nodes they match.
import { isBlock } from "../config/paths";
import type { Data } from "./data";
import { COMPUTE_LABEL, INFRA_LABEL, MASTER_LABEL } from "./node-groups";
import { isOff, isOn, type Variables } from "./variables";

/** Pods that one selector places. */
export interface Workload {
  /** The first of these that is set counts. */
  selectors: string[];
  /** The playbooks' selector if none is. */
  otherwise?: string;
  isInstalled: (variables: Variables) => boolean;
}

const INFRA_SELECTOR = "openshift_hosted_infra_selector";

const unless =
  (name: string): Workload["isInstalled"] =>
  (variables) =>
    !isOff(variables[name]);
const onlyWith =
  (...names: string[]): Workload["isInstalled"] =>
  (variables) =>
    names.every((name) => isOn(variables[name]));

function onInfra(isInstalled: Workload["isInstalled"], ...selectors: string[]): Workload {
  return { selectors: [...selectors, INFRA_SELECTOR], otherwise: INFRA_LABEL, isInstalled };
}

/** The parts of logging or metrics, whose selectors are named alike. */
function parts(prefix: string, names: string, ...switches: string[]): Workload[] {
  const isInstalled = onlyWith(...switches);
  return names.split(" ").map((part) => ({ selectors: [`${prefix}_${part}_nodeselector`], isInstalled }));
}

export const APPLICATIONS: Workload = {
  selectors: ["osm_default_node_selector"],
  otherwise: COMPUTE_LABEL,
  isInstalled: () => true,
};

export const ROUTER: Workload = onInfra(
  (variables) => !isOff(variables.openshift_hosted_manage_router) && variables.openshift_hosted_routers === undefined,
  "openshift_hosted_router_selector",
  "openshift_router_selector",
);

const LOGGING = "openshift_logging_install_logging";
const METRICS = "openshift_metrics_install_metrics";

export const WORKLOADS: Workload[] = [
  APPLICATIONS,
  ROUTER,
  onInfra(
    unless("openshift_hosted_manage_registry"),
    "openshift_hosted_registry_selector",
    "openshift_registry_selector",
  ),
  onInfra(
    unless("openshift_cluster_monitoring_operator_install"),
    "openshift_cluster_monitoring_operator_node_selector",
  ),
  onInfra(
    (variables) => isOn(variables.openshift_metrics_server_install ?? variables[METRICS]),
    "openshift_metrics_server_node_selector",
  ),
  onInfra(
    (variables) => isOn(variables.openshift_enable_service_catalog) && !isOff(variables.ansible_service_broker_install),
    "ansible_service_broker_node_selector",
  ),
  ...["openshift_console", "openshift_web_console"].map((prefix) => ({
    selectors: [`${prefix}_nodeselector`],
    otherwise: MASTER_LABEL,
    isInstalled: unless(`${prefix}_install`),
  })),
  ...["openshift_builddefaults_nodeselectors", "openshift_buildoverrides_nodeselectors"].map((name) => ({
    selectors: [name],
    isInstalled: (): boolean => true,
  })),
  {
    selectors: ["openshift_descheduler_cronjob_node_selector"],
    isInstalled: onlyWith("openshift_descheduler_install"),
  },
  ...parts("openshift_logging", "es kibana curator", LOGGING),
  ...parts("openshift_logging", "es_ops kibana_ops curator_ops", LOGGING, "openshift_logging_use_ops"),
  ...parts("openshift_logging", "eventrouter", LOGGING, "openshift_logging_install_eventrouter"),
  ...parts("openshift_logging", "mux", LOGGING, "openshift_logging_use_mux"),
  ...parts("openshift_metrics", "cassandra hawkular heapster schema_job", METRICS),
  ...parts("openshift_metrics", "hawkular_agent", METRICS, "openshift_metrics_install_hawkular_agent"),
  ...parts("openshift_provisioners", "efs", "openshift_provisioners_efs"),
];

export const SELECTORS: string[] = [...new Set(WORKLOADS.flatMap(({ selectors }) => selectors))];

/** The kubelet and the logging playbook set these by themselves. */
const AUTOMATIC_LABEL = /^(((failure-domain\.)?beta\.)?kubernetes\.io\/|logging-)/;

/**
 * A selector's labels as KEY=VALUE, from a text with commas or from a map. Any other form gives nothing.
 * The playbooks print a boolean as Python does.
 */
export function labelsIn(selector: Data | undefined): string[] | undefined {
  if (isBlock(selector)) {
    if (Object.values(selector).some((value) => typeof value === "object")) return undefined;
    const spelt = (value: Data): string => (value === true ? "True" : value === false ? "False" : `${value as string}`);
    return Object.entries(selector).map(([key, value]) => `${key}=${spelt(value)}`);
  }
  if (typeof selector !== "string") return undefined;
  const labels = selector.replaceAll(" ", "").split(",").filter(Boolean);
  return labels.every((label) => /^[\w./-]+=[\w.-]*$/.test(label)) ? labels : undefined;
}

/** Whether a node with these labels may have all that are wanted. */
export function matches(wanted: string[], labels: string[]): boolean {
  return wanted.every((label) => labels.includes(label) || AUTOMATIC_LABEL.test(label));
}
