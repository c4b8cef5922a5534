// The inventory of openshift-ansible.
import { dump, Type } from "js-yaml";
import { profileOf } from "../clouds";
import { BASTION_USER, clusterLabel, PATHS } from "../names";
import { HTPASSWD } from "../openshift3/identity-providers";
import { stockGroupOf, type NodePool } from "../openshift3/node-groups";
import type { Host, InventoryGroup, OpenShift3Plan } from "../openshift3/plan";
import { productDefaults, type Variables } from "../openshift3/variables";
import { entryOf, machinesOf, type Addresses } from "../plan";
import { PORTS } from "../plan/ports";
import type { Secrets } from "../secrets";
import { QUOTING_SCHEMA } from "./yaml";

/** What is known only once the network and the stack's own secrets exist. */
export interface InventoryFacts {
  addresses: Addresses;
  /** Each machine's name as a node, which is also its name in the inventory. */
  nodeNames: Record<string, string>;
  /** The hash of the generated password, if the cluster gets one. */
  adminHash?: string;
}

const ON_INFRA = { "node-role.kubernetes.io/infra": "true" };

/** With providers of the user's own, someone else might be the first to log in as `admin`. */
export function generatesAdmin({ inventory }: Secrets): boolean {
  return !inventory?.identityProviders && !inventory?.users.admin;
}

export function renderInventory(plan: OpenShift3Plan, secrets: Secrets, facts: InventoryFacts): string {
  const { hosts, versions } = plan.openshift3;
  const own = secrets.inventory?.variables ?? {};
  const vars = {
    ...clusterVariables(plan),
    ...productDefaults(versions.type),
    ...(plan.nfs.enabled && registryStorage(plan, facts)),
    ...proxyVariables(plan, secrets, facts),
    ...loginVariables(plan, secrets, facts),
    ...own,
    // The load balancer's health check.
    openshift_node_open_ports: [
      { service: "router health", port: `${PORTS.routerHealth}/tcp` },
      ...[own.openshift_node_open_ports ?? []].flat(),
    ],
  };
  const group = (name: InventoryGroup): object => {
    const members = hosts.filter(({ inventoryGroups }) => inventoryGroups.includes(name));
    const varsOf = (host: Host): Variables => (name === "nodes" ? nodeVariables(plan, host) : {});
    return { hosts: Object.fromEntries(members.map((host) => [entryOf(facts.nodeNames, host.name), varsOf(host)])) };
  };
  const children = { masters: group("masters"), etcd: group("etcd"), nodes: group("nodes") };
  return `# Written by shiftyard. Changes are overwritten.\n${toAnsibleYaml({ OSEv3: { children, vars } })}`;
}

function clusterVariables({ openshift3, names, network, ...plan }: OpenShift3Plan): Variables {
  const { versions, sdn, serviceCatalog, metrics, logging } = openshift3;
  const cloudProvider = profileOf(plan).openshift3?.cloudProvider;
  return {
    ansible_user: BASTION_USER,
    ansible_become: true,
    openshift_deployment_type: versions.type === "origin" ? "origin" : "openshift-enterprise",
    openshift_release: "3.11",
    openshift_pkg_version: versions.packages,
    openshift_image_tag: versions.images,
    openshift_master_cluster_method: "native",
    openshift_master_cluster_hostname: names.apiInt,
    openshift_master_cluster_public_hostname: names.api,
    openshift_master_default_subdomain: names.apps,
    // Without it nothing renews the nodes' certificates, which last a year.
    openshift_master_bootstrap_auto_approve: true,
    os_sdn_network_plugin_name: `redhat/openshift-ovs-${sdn}`,
    osm_cluster_network_cidr: network.podCidr,
    osm_host_subnet_length: 32 - network.hostPrefix,
    openshift_portal_net: network.serviceCidr,
    // With no device named, Docker uses the volume that is mounted for it.
    container_runtime_docker_storage_type: "overlay2",
    openshift_enable_service_catalog: serviceCatalog,
    openshift_metrics_install_metrics: metrics,
    openshift_logging_install_logging: logging,
    // The playbooks have no default for these, and demand them.
    ...(logging && { openshift_logging_es_nodeselector: ON_INFRA, openshift_logging_es_ops_nodeselector: ON_INFRA }),
    // With no keys, the cloud provider uses the machine's role.
    ...(cloudProvider && { openshift_cloudprovider_kind: cloudProvider, openshift_clusterid: clusterLabel(plan) }),
  };
}

function registryStorage({ nfs }: OpenShift3Plan, { addresses }: InventoryFacts): Variables {
  return {
    openshift_hosted_registry_storage_kind: "nfs",
    openshift_hosted_registry_storage_host: entryOf(addresses, "bastion"),
    openshift_hosted_registry_storage_nfs_directory: PATHS.nfs,
    openshift_hosted_registry_storage_volume_name: "registry",
    openshift_hosted_registry_storage_volume_size: `${nfs.sizeGb}Gi`,
  };
}

function proxyVariables({ noProxy }: OpenShift3Plan, { proxy }: Secrets, { addresses }: InventoryFacts): Variables {
  if (noProxy.length === 0) return {};
  // The playbooks put these URLs into shell commands without quotes.
  const plain = (url?: string): string | undefined =>
    url?.replace(/[!'()*~]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  return {
    openshift_http_proxy: plain(proxy.http),
    openshift_https_proxy: plain(proxy.https),
    // Not every part of 3.11 understands a network here.
    openshift_no_proxy: [...noProxy, ...Object.values(addresses)].join(","),
  };
}

function loginVariables(plan: OpenShift3Plan, { inventory }: Secrets, { adminHash }: InventoryFacts): Variables {
  const { registries = [], users, identityProviders } = inventory ?? {};
  const main = registries.find(({ host }) => host === plan.openshift3.versions.registry);
  const htpasswd = { name: "htpasswd_auth", kind: HTPASSWD, login: true, challenge: true };
  return {
    openshift_master_identity_providers: identityProviders ?? [htpasswd],
    openshift_master_htpasswd_users: { ...(adminHash && { admin: adminHash }), ...users },
    // The playbooks' test would put a password on a command line. Preflight has tried each login.
    ...(main && { oreg_auth_user: main.user, oreg_auth_password: main.password, oreg_test_login: false }),
    openshift_additional_registry_credentials: registries
      .filter((registry) => registry !== main)
      .map((registry) => ({ ...registry, test_login: false })),
  };
}

function nodeVariables(plan: OpenShift3Plan, { group, publicName }: Host): Variables {
  const others = { infra: machinesOf(plan, "infra").length > 0, workers: machinesOf(plan, "worker").length > 0 };
  const { name } = stockGroupOf(group as NodePool, others);
  return { openshift_node_group_name: name, openshift_public_hostname: publicName };
}

class Unsafe {
  constructor(readonly text: string) {}
}

const SCHEMA = QUOTING_SCHEMA.extend(
  new Type("!unsafe", { kind: "scalar", instanceOf: Unsafe, represent: (value): string => (value as Unsafe).text }),
);

/** Marks each text that Ansible would take for a template. */
function toAnsibleYaml(data: object): string {
  const replacer = (_: string, value: unknown): unknown =>
    typeof value === "string" && /\{[{%#]/.test(value) ? new Unsafe(value) : value;
  return dump(data, { schema: SCHEMA, replacer, lineWidth: -1, noRefs: true, skipInvalid: true });
}
