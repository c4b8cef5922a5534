// The cloud provider, and the storage of the components, which may depend on it.
import { REGISTRY_STORAGE } from "../../openshift3/known-variables";
import { missingOpenStackLogin } from "../../openshift3/storage-rules";
import type { Draft } from "../draft";
import { carry, each, type Carried, type Mappings } from "../system";
import { known, passedOn, passedOnUnless, setVariable, type Family } from "./variables";

const KIND = "openshift_cloudprovider_kind";
const NO_GLUSTER = "shiftyard builds no GlusterFS.";

/** The cloud provider, if the new cluster keeps it. */
function providerOf(draft: Draft): string | undefined {
  return ["aws", "openstack"].find((cloud) => cloud === draft.text(KIND).toLowerCase());
}

/** The variables of one component's storage, which are carried together or not at all. */
interface Component {
  variables: RegExp;
  /** The start of the variables that describe its volume. Without a kind, its claims go to a storage class. */
  volume?: string;
}

const COMPONENTS: Component[] = [
  { variables: /^openshift_hosted_registry_storage_/, volume: REGISTRY_STORAGE },
  { variables: /^openshift_hosted_etcd_storage_/, volume: "openshift_hosted_etcd_storage_" },
  { variables: /^openshift_logging(ops_storage|_es_ops_pvc?)_/, volume: "openshift_loggingops_storage_" },
  {
    variables: /^openshift_logging_(storage_|(es|elasticsearch)_(pvc?|storage)_)/,
    volume: "openshift_logging_storage_",
  },
  { variables: /^openshift_metrics_(storage_|cassandra_(pvc?|storage)_)/, volume: "openshift_metrics_storage_" },
  { variables: /^openshift_cluster_monitoring_operator_\w+_storage_/ },
];

const CLASS_NAMES = [
  "openshift_logging_es_pvc_storage_class_name",
  "openshift_logging_es_ops_pvc_storage_class_name",
  "openshift_metrics_cassandra_pvc_storage_class_name",
  "openshift_cluster_monitoring_operator_prometheus_storage_class_name",
  "openshift_cluster_monitoring_operator_alertmanager_storage_class_name",
];

/** Why the new cluster cannot have this component's storage, if it cannot. */
function obstacle(draft: Draft, { variables, volume }: Component): string | undefined {
  const setting = (key: string): string => (volume ? draft.text(volume + key) : "");
  const kind = setting("kind");
  const classes = CLASS_NAMES.filter((name) => variables.test(name)).map((name) => draft.text(name));
  if (kind === "glusterfs" || classes.some((name) => name.startsWith("glusterfs"))) return NO_GLUSTER;
  if (kind === "nfs" && !setting("host")) {
    return "It needs the group nfs. Only the registry gets a volume on the bastion, of nfs.sizeGb.";
  }
  if (setting("gcs_keyfile")) return "It needs a key file that the new bastion lacks.";
  const isLocal =
    draft.text("openshift_logging_elasticsearch_storage_type") === "hostmount" && volume?.includes("logging");
  const isClaimed = kind === "dynamic" || (kind === "" && volume !== REGISTRY_STORAGE && !isLocal);
  const lacksProvider = ["openstack", "vsphere"].includes(kind)
    ? kind !== providerOf(draft)
    : isClaimed && !providerOf(draft);
  return lacksProvider ? "Its volumes need a cloud provider, and none is carried over that makes them." : undefined;
}

const componentOf = (name: string): Component | undefined => COMPONENTS.find(({ variables }) => variables.test(name));

const componentStorage: Carried = {
  to: "openshift3.variables",
  carry(draft, name) {
    const component = componentOf(name);
    const reason = component && obstacle(draft, component);
    if (reason) return reason;
    if (name.includes("_cloudfront_")) return "CloudFront needs a key file that the new bastion lacks.";
    carry(passedOn, draft, name);
    // shiftyard's default folder is the bastion's, and the playbooks' is this one.
    const folder = `${REGISTRY_STORAGE}nfs_directory`;
    if (name === `${REGISTRY_STORAGE}host` && !draft.value(folder)) setVariable(draft, folder, "/exports");
    const isShared = /_(host|bucket|container|volumeID)$/.test(name);
    return isShared ? "The old cluster's data is there. Name other storage while both clusters run." : undefined;
  },
};

export const cloudProvider: Mappings = {
  [KIND]: {
    to: "cloud, openshift3.variables",
    carry(draft, name) {
      const cloud = providerOf(draft);
      if (!cloud) return "3.11 runs on aws and openstack alone.";
      draft.set("cloud", cloud);
      return cloud === "aws" ? undefined : setVariable(draft, name, cloud);
    },
  },
  ...each("openshift_cloudprovider_aws_access_key openshift_cloudprovider_aws_secret_key", {
    why: "The machines have an IAM role, and need no key.",
  }),
  ...each("container_runtime_docker_storage_setup_device container_runtime_extra_storage docker_dev", {
    why: "It names disks of the old machines. Docker has a volume of its own, of openshift3.dockerGb.",
  }),
};

export const storageFamilies: Family[] = [
  {
    about: "`openshift_aws_*`, `openshift_azure_*`, `openshift_gcp_*` and `openshift_ovirt_*`",
    has: known(/^openshift_(aws|azure|gcp|ovirt)_/),
    mapping: { why: "It belongs to a provisioner, whose work Pulumi does." },
  },
  {
    about: "`openshift_cloudprovider_*` and `openshift_storageclass_*`, if their cloud provider is carried",
    has: known(/^openshift_(cloudprovider|storageclass)_/),
    mapping: passedOnUnless((draft, name) => {
      const [, cloud = draft.text(KIND).toLowerCase()] = /^openshift_cloudprovider_([a-z]+)_/.exec(name) ?? [];
      return cloud === (providerOf(draft) ?? "") ? undefined : "Its cloud provider is not carried over.";
    }),
  },
  {
    about: "`openshift_storage_glusterfs_*`",
    has: known(/^openshift_storage_glusterfs/),
    mapping: { why: NO_GLUSTER },
  },
  {
    about: "A component's storage, unless it needs GlusterFS, the group `nfs`, a key file or an absent cloud provider",
    has: (name) => known(/^/)(name) && componentOf(name) !== undefined,
    mapping: componentStorage,
  },
];

export function finishCloudProvider(draft: Draft): void {
  if (providerOf(draft) !== "openstack") return;
  for (const name of missingOpenStackLogin((key) => draft.value(key) !== undefined)) {
    const setting = `openshift3.variables.${name}`;
    const hint = "OpenStack's cloud provider needs it.";
    if (name.endsWith("password")) draft.secret(setting, { hint });
    else draft.need(setting, hint);
  }
}
