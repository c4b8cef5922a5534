// openshift-ansible for 3.11: an INI inventory, or the variable files of its OpenStack provisioner.
import { FILL_IN } from "../config/values";
import KNOWN_NAMES from "../openshift3/variable-names.json";
import type { Draft } from "./draft";
import { countHosts } from "./hosts";
import { resolveTemplates } from "./jinja";
import { addRegistry, decoded, identityProviders, needRegistry, NO_HTPASSWD, RED_HAT, takesUsers } from "./logins";
import { finishProvisioner, PREFIX, provisionerDefaults, provisionerMappings } from "./provisioner";
import { noProxy } from "./shared-mappings";
import { isMap } from "./source";
import { converted, each, onlyIf, setDomain, type Carried, type Mappings, type System } from "./system";

const UNPREFIXED = ["containerized", "debug_level", "flannel_interface", "logrotate_scripts", "system_images_registry"];
const NAMES = new Set([...KNOWN_NAMES, ...UNPREFIXED]);

const passedOn: Carried = {
  to: "openshift3.variables",
  carry(draft, name) {
    const value = draft.raw(name);
    draft.set(["openshift3", "variables", name], value);
    const namesFile = /(file|_path|_cert|_ca)":"[/~.]/.test(JSON.stringify({ [name]: value }));
    return namesFile ? "The playbooks run on the bastion, and look for such files there." : undefined;
  },
};

function flagFor(to: string): Carried {
  return converted(to, (draft, name) => (draft.text(name) === FILL_IN ? FILL_IN : draft.isOn(name)));
}

const isEnterprise = (draft: Draft): boolean => draft.get("openshift3.type") === "enterprise";

const product: Mappings = {
  ...each(
    "deployment_type openshift_deployment_type",
    converted("openshift3.type", (draft, name) => draft.text(name).replace(/^openshift-/, "")),
  ),
  ...each("openshift_release openshift_version openshift_image_tag openshift_pkg_version", {
    to: "version",
    carry(draft, name) {
      const [release, patch] = /3\.11(\.[1-9]\d*)?/.exec(draft.text(name)) ?? [];
      if (!release) return "It does not name 3.11, the only release of OpenShift 3 that shiftyard installs.";
      return draft.set("version", patch && isEnterprise(draft) ? release : (draft.get("version") ?? "3.11"));
    },
  }),
  openshift_enable_service_catalog: flagFor("openshift3.serviceCatalog"),
  openshift_metrics_install_metrics: flagFor("openshift3.metrics"),
  openshift_logging_install_logging: flagFor("openshift3.logging"),
  openshift_cloudprovider_kind: {
    to: "cloud, openshift3.variables",
    carry(draft, name) {
      const cloud = draft.text(name).toLowerCase();
      if (!["aws", "openstack"].includes(cloud)) return "3.11 runs on aws and openstack alone.";
      draft.set("cloud", cloud);
      return cloud === "aws" ? undefined : draft.set(["openshift3", "variables", name], cloud);
    },
  },
  ...each("openshift_cloudprovider_aws_access_key openshift_cloudprovider_aws_secret_key", {
    why: "The machines have an IAM role, and need no key.",
  }),
};

const hosts: Mappings = {
  "[masters]": { to: "masters.count" },
  "[etcd]": { to: "etcd.count", remark: "Only the hosts that are no masters count." },
  "[nodes] infra": { to: "infra.count" },
  "[nodes] compute": { to: "workers.count", remark: "Every node that is no master and no infra node counts." },
  "[lb]": { why: "The bastion balances the load." },
  ...each("[nfs] [glusterfs] [glusterfs_registry]", { why: "Storage is on the bastion's NFS." }),
};

const network: Mappings = {
  openshift_master_default_subdomain: {
    to: "name, baseDomain",
    carry(draft, name) {
      const [label, ...above] = draft.text(name).split(".");
      if (draft.get("name") !== undefined || above.length === 0) return "The routes lie under apps.NAME.BASEDOMAIN.";
      setDomain(draft, above.join("."));
      return label === "apps" ? undefined : "Its first label becomes apps.";
    },
  },
  openshift_master_cluster_hostname: { why: "That is master-int.NAME.BASEDOMAIN." },
  openshift_master_cluster_public_hostname: { why: "That is master.NAME.BASEDOMAIN." },
  openshift_clusterid: { why: "It follows from name and baseDomain." },
  ...each("openshift_master_api_port openshift_master_console_port", { why: "The API and the console are on 8443." }),
  ...each("openshift_hostname openshift_public_hostname openshift_kubelet_name_override openshift_node_group_name", {
    why: "shiftyard gives each node its names and its group.",
  }),
  openshift_node_groups: {
    ...passedOn,
    remark:
      "It must define node-config-master, -master-infra, -all-in-one, -infra and -compute, as far as they are used.",
  },
  os_sdn_network_plugin_name: onlyIf(
    (draft) => draft.text("os_sdn_network_plugin_name") !== "cni",
    "shiftyard installs OpenShift's own SDN.",
    converted("openshift3.sdn", (draft, name) => draft.text(name).replace("redhat/openshift-ovs-", "")),
  ),
  osm_cluster_network_cidr: { to: "network.podCidr" },
  osm_host_subnet_length: converted("network.hostPrefix", (draft, name) =>
    /^\d+$/.test(draft.text(name)) ? 32 - Number(draft.text(name)) : FILL_IN,
  ),
  openshift_portal_net: { to: "network.serviceCidr" },
  openshift_http_proxy: { to: "proxy.http" },
  openshift_https_proxy: { to: "proxy.https" },
  openshift_no_proxy: noProxy,
};

function registryOf(draft: Draft): string {
  return draft.text("oreg_url").split("/")[0] || (isEnterprise(draft) ? RED_HAT : "quay.io");
}

const logins: Mappings = {
  openshift_master_identity_providers: identityProviders,
  openshift_master_htpasswd_users: onlyIf(takesUsers, NO_HTPASSWD, {
    to: "openshift3.users",
    carry(draft, name) {
      const users = decoded(draft.raw(name));
      if (!isMap(users)) return "Its value is not a map of users. Set each hash as a secret in openshift3.users.";
      for (const user of Object.keys(users))
        draft.secret(["openshift3", "users", user], { hint: "The hash, as before." });
      return undefined;
    },
  }),
  openshift_master_htpasswd_file: { why: "Set each hash of that file as a secret in openshift3.users." },
  ...each("oreg_auth_user oreg_auth_password", {
    to: "openshift3.registries",
    carry: (draft) => addRegistry(draft, registryOf(draft), draft.text("oreg_auth_user") || FILL_IN),
  }),
  openshift_additional_registry_credentials: {
    to: "openshift3.registries",
    carry(draft, name) {
      if (draft.value(name) === FILL_IN) return addRegistry(draft, FILL_IN, FILL_IN);
      for (const { host, user } of draft.blocks(name)) {
        addRegistry(draft, typeof host === "string" ? host : FILL_IN, user ?? FILL_IN);
      }
    },
  },
};

/** Without a host, the playbooks export a volume from the inventory's group nfs. */
const storage: Carried = {
  to: "openshift3.variables",
  carry(draft, name) {
    const prefix = name.replace(/_storage_.*/, "_storage_");
    if (draft.text(`${prefix}kind`) === "glusterfs") return "shiftyard builds no GlusterFS.";
    if (draft.text(`${prefix}kind`) !== "nfs" || draft.value(`${prefix}host`)) return passedOn.carry?.(draft, name);
    return "It needs the group nfs. The registry's volume is on the bastion, and has nfs.sizeGb.";
  },
};

const known =
  (pattern: RegExp) =>
  (name: string): boolean =>
    NAMES.has(name) && pattern.test(name);
const isProvisioned = (names: string[]): boolean => names.some((name) => Object.hasOwn(provisionerMappings, name));

export const openshiftAnsible: System = {
  title: "openshift-ansible",
  mappings: { ...provisionerMappings, ...hosts, ...product, ...network, ...logins },
  families: [
    {
      about: "Those of Kuryr, such as `openshift_openstack_kuryr_pod_subnet_cidr`",
      has: (name) => /kuryr|^use_trunk_ports$/.test(name),
      mapping: { why: "shiftyard installs OpenShift's own SDN." },
    },
    {
      about: "Every other `openshift_openstack_*`",
      has: known(RegExp(`^${PREFIX}`)),
      mapping: { why: "It belongs to the provisioner, whose work Pulumi does." },
    },
    {
      about: "Ansible's own, such as `ansible_user`",
      has: (name) => /^ansible_(?!service_broker)/.test(name),
      mapping: { why: "shiftyard reaches the machines with its own account and key." },
    },
    {
      about: "`openshift_storage_glusterfs_*`",
      has: known(/^openshift_storage_glusterfs/),
      mapping: { why: "shiftyard builds no GlusterFS." },
    },
    {
      about: "`*_storage_*`, unless its kind is GlusterFS, or NFS without a host",
      has: known(/_storage_/),
      mapping: storage,
    },
    { about: "Every other variable that openshift-ansible names", has: known(/^/), mapping: passedOn },
  ],
  names: [...NAMES],
  unknown: " If the playbooks need it, add it to openshift3.variables.",
  prepare(variables, sources) {
    const counted = countHosts(sources.flatMap(({ groups = [] }) => groups));
    return { variables: [...resolveTemplates(variables), ...counted.variables], skipped: counted.skipped };
  },
  defaults: (names) => ({ ...(isProvisioned(names) && provisionerDefaults), openshift_enable_service_catalog: true }),
  finish(draft) {
    if (draft.has(`${PREFIX}num_masters`)) finishProvisioner(draft);
    else if (draft.get("cloud") === "openstack") draft.need("openstack.externalNetwork");
    draft.need("masters.count", "The files list no masters.");
    if (!draft.get("version")) draft.set("version", "3.11");
    if (draft.get("proxy.http")) draft.need("proxy.https", "The proxy for HTTPS, over which images come.");
    if (isEnterprise(draft)) {
      draft.need("openshift3.image", "An image of RHEL 7, which enterprise needs.");
      if (registryOf(draft) === RED_HAT) needRegistry(draft, RED_HAT);
    }
    return ["A stack builds new machines, named master-0, worker-0 and so on. It takes over no host."];
  },
};
