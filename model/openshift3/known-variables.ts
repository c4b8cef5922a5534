// The names of openshift-ansible's variables.
import WRITTEN_OUT from "./variable-names.json";

export const REGISTRY_STORAGE = "openshift_hosted_registry_storage_";

/** The components that the playbooks make a persistent volume for. */
export const VOLUME_PREFIXES = [
  REGISTRY_STORAGE,
  "openshift_hosted_etcd_storage_",
  "openshift_logging_storage_",
  "openshift_loggingops_storage_",
  "openshift_metrics_storage_",
];

/** The playbooks join these to each prefix, so their source does not have the whole names. */
const VOLUME_KEYS = [
  "kind",
  "host",
  "labels",
  "annotations",
  "storageclass",
  "hostpath_path",
  "openstack_filesystem",
  "openstack_volumeID",
];

const UNPREFIXED = [
  "containerized",
  "debug_level",
  "dynamic_volumes_check",
  "logrotate_scripts",
  "system_images_registry",
];

export const KNOWN_NAMES: string[] = [
  ...new Set([
    ...WRITTEN_OUT,
    ...UNPREFIXED,
    ...VOLUME_PREFIXES.flatMap((prefix) => VOLUME_KEYS.map((key) => prefix + key)),
  ]),
];

/** These name files that the playbooks read on the machine that runs them. */
export const FILE_VARIABLES: string[] = [
  "openshift_additional_ca",
  "openshift_cloudprovider_aws_ca_bundle",
  "openshift_cloudprovider_openstack_conf_file",
  "openshift_hosted_registry_routecertificates",
  "openshift_hosted_router_certificate",
  "openshift_master_audit_policyfile",
  "openshift_master_ca_certificate",
  "openshift_master_named_certificates",
  "openshift_node_dnsmasq_additional_config_file",
  `${REGISTRY_STORAGE}gcs_keyfile`,
  `${REGISTRY_STORAGE}s3_cloudfront_privatekeyfile`,
  ...["console", "logging_kibana", "logging_kibana_ops", "metrics_hawkular"].flatMap((part) =>
    ["ca", "cert", "key"].map((file) => `openshift_${part}_${file}`),
  ),
  ...["es", "es_ops"].flatMap((part) => ["ca_ext", "cert", "key"].map((file) => `openshift_logging_${part}_${file}`)),
];
