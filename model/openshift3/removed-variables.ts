// The variables of earlier releases at which the playbooks of 3.11 stop, whatever their value.

/** Each suffix under the old prefix, with its suffix under the new one. */
function renamed(from: string, to: string, suffixes: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(suffixes).map(([old, now]) => [from + old, to + now]));
}

function same(suffixes: string): Record<string, string> {
  return Object.fromEntries(suffixes.split(" ").map((suffix) => [suffix, suffix]));
}

const VOLUME = "storage_kind storage_host storage_labels storage_volume_size";

/** What replaces each, if anything does. */
const REPLACEMENTS: Record<string, string | null> = {
  openshift_hostname: null,
  openshift_set_node_ip: null,
  oreg_auth_credentials_replace: null,
  oreg_url_master: "oreg_url",
  oreg_url_node: "oreg_url",
  openshift_node_labels: "labels in openshift_node_groups",
  openshift_node_kubelet_args: "edits in openshift_node_groups",
  openshift_master_extensions: "openshift_web_console_extension_script_urls",
  openshift_master_extension_scripts: "openshift_web_console_extension_script_urls",
  openshift_master_extension_stylesheets: "openshift_web_console_extension_stylesheet_urls",
  openshift_hosted_logging_deploy: "openshift3.logging",
  openshift_hosted_metrics_deploy: "openshift3.metrics",
  logging_ops_hostname: "openshift_logging_kibana_ops_hostname",
  ...renamed("openshift_cockpit_deployer_", "openshift_cockpit_deployer_", {
    prefix: "image",
    basename: "image",
    version: "image",
  }),
  ...renamed("openshift_hosted_loggingops_", "openshift_loggingops_", same(VOLUME)),
  ...renamed("openshift_hosted_logging_", "openshift_logging_", {
    ...same(`${VOLUME} storage_access_modes image_pull_secret master_public_url`),
    ...same("kibana_nodeselector kibana_ops_nodeselector curator_nodeselector curator_ops_nodeselector"),
    hostname: "kibana_hostname",
    ops_hostname: "kibana_ops_hostname",
    enable_ops_cluster: "use_ops",
    deployer_prefix: "image_prefix",
    deployer_version: "image_version",
    journal_source: "fluentd_journal_source",
    journal_read_from_head: "fluentd_journal_read_from_head",
    fluentd_nodeselector_label: "fluentd_nodeselector",
    elasticsearch_pvc_prefix: "es_pvc_prefix",
    elasticsearch_cluster_size: "es_cluster_size",
    elasticsearch_instance_ram: "es_memory_limit",
    elasticsearch_nodeselector: "es_nodeselector",
    elasticsearch_ops_cluster_size: "es_ops_cluster_size",
    elasticsearch_ops_instance_ram: "es_ops_memory_limit",
    elasticsearch_ops_nodeselector: "es_ops_nodeselector",
  }),
  ...renamed("openshift_hosted_metrics_", "openshift_metrics_", {
    ...same(`${VOLUME} storage_access_modes storage_nfs_directory storage_volume_name`),
    deployer_prefix: "image_prefix",
    deployer_version: "image_version",
    public_url: "hawkular_hostname",
  }),
};

/** Each name, with a sentence that says what to use. */
export const REMOVED_VARIABLES: ReadonlyMap<string, string> = new Map(
  Object.entries(REPLACEMENTS).map(([name, now]) => [name, now ? `Use ${now}.` : "Nothing replaces it."]),
);

/** These are refused only if they are on. */
export const REMOVED_SWITCHES = ["openshift_hosted_prometheus_deploy", "openshift_hosted_grafana_deploy"];
export const USE_MONITORING = "Use openshift_cluster_monitoring_operator_install.";
