// The OpenStack provisioner of openshift-ansible.
import { FILL_IN } from "../config/values";
import { isUnderWildcardService } from "../openshift3/names";
import { setClusterDomain } from "./domain";
import type { Draft } from "./draft";
import { antiAffinity } from "./shared-mappings";
import type { Block } from "./source";
import { converted, each, onlyIf, under, type Carried, type Mappings } from "./system";

export const PREFIX = "openshift_openstack_";

const KEYS = `${PREFIX}external_nsupdate_keys`;
const POOLS = { master: "masters", etcd: "etcd", infra: "infra", node: "workers" };
const NO_CNS = { why: "shiftyard builds no GlusterFS. Storage is on the bastion's NFS." };

const text = (draft: Draft, name: string): string => draft.text(PREFIX + name);
const hasPool = (draft: Draft, pool: string): boolean => pool === "masters" || Boolean(draft.get(`${pool}.count`));
const isNewNetwork = (draft: Draft): boolean =>
  !text(draft, "provider_network_name") && !text(draft, "node_subnet_name");
const takesUpdates = (draft: Draft): boolean =>
  Boolean(draft.value(`${KEYS}.public.server`) ?? draft.value(`${KEYS}.private.server`));

function hasTwoServers(draft: Draft): boolean {
  const [first, second] = ["public", "private"].map((view) => draft.text(`${KEYS}.${view}.server`));
  const [firstKey, secondKey] = ["public", "private"].map((view) => draft.text(`${KEYS}.${view}.key_name`));
  return Boolean(first && second) && (first !== second || firstKey !== secondKey);
}

function domainOf(draft: Draft): string {
  const full = text(draft, "full_dns_domain");
  if (full && full !== FILL_IN) return full;
  return [text(draft, "clusterid"), text(draft, "public_dns_domain")].filter(Boolean).join(".");
}

/** The roles that have machines. */
function rolesIn(draft: Draft): string[] {
  return Object.entries(POOLS).flatMap(([role, pool]) => (hasPool(draft, pool) ? role : []));
}

/** All machines share the masters' image. */
const image: Carried = {
  to: "openshift3.image",
  carry(draft, name) {
    const shared = text(draft, "master_image") || text(draft, "default_image_name");
    if (draft.text(name) === shared) return draft.set("openshift3.image", shared);
    return "All machines have one image, and it is the masters'.";
  },
};

const dockerSize: Carried = {
  to: "openshift3.dockerGb",
  carry(draft, name) {
    const counting = rolesIn(draft)
      .filter((role) => role !== "etcd")
      .map((role) => `${PREFIX}${text(draft, `${role}_volume_size`) ? role : "docker"}_volume_size`);
    if (!counting.includes(name)) return "No machine had a volume of this size.";
    const sizes = counting.map((variable) => draft.text(variable)).filter(Boolean);
    const largest = sizes.find((size) => !/^\d+$/.test(size)) ?? String(Math.max(...sizes.map(Number)));
    return largest === draft.text(name) ? draft.set("openshift3.dockerGb", largest) : "All nodes get the largest size.";
  },
};

const pools: Mappings = {
  num_masters: { to: "masters.count" },
  num_etcd: { to: "etcd.count" },
  num_infra: { to: "infra.count" },
  num_nodes: { to: "workers.count" },
  default_flavor: {
    to: "masters.size, etcd.size, infra.size, workers.size",
    carry(draft, name) {
      const used = Object.entries(POOLS).filter(
        ([role, pool]) => hasPool(draft, pool) && !text(draft, `${role}_flavor`),
      );
      for (const [, pool] of used) draft.set(`${pool}.size`, draft.text(name));
      return used.length > 0 ? undefined : "Every pool has a flavor of its own.";
    },
  },
  ...Object.fromEntries(
    Object.entries(POOLS).map(([role, pool]) => [
      `${role}_flavor`,
      onlyIf((draft) => hasPool(draft, pool), "There are no such machines.", { to: `${pool}.size` }),
    ]),
  ),
  lb_flavor: { to: "bastion.size" },
  ...each("default_image_name master_image etcd_image infra_image node_image", image),
  ...each("master_image_name etcd_image_name infra_image_name node_image_name", {
    why: "The provisioner's manual names it, but its code never read it.",
  }),
  ...each("lb_image lb_image_name lb_volume_size", {
    why: "The bastion balances the load. See bastion.image and bastion.diskGb.",
  }),
  ...each("docker_volume_size master_volume_size infra_volume_size node_volume_size", dockerSize),
  etcd_volume_size: { to: "openshift3.etcdGb" },
  ...each("ephemeral_volumes container_storage_setup", { why: "Docker and etcd always have volumes of their own." }),
  master_server_group_policies: antiAffinity,
  infra_server_group_policies: { why: "Only the masters have a policy." },
  nodes_to_remove: { why: "To remove workers, lower workers.count." },
  ...each("num_cns cns_flavor cns_hostname cns_image cns_image_name cns_secgroup_rules cns_volume_size", NO_CNS),
};

const floatingIps: Carried = onlyIf(
  (draft) => draft.get("openstack.externalNetwork") !== undefined,
  "There is no external network.",
  converted("openstack.floatingIps", (draft) => [
    "bastion",
    ...Object.entries(POOLS)
      .filter(
        ([role, pool]) => hasPool(draft, pool) && draft.isOn(`${PREFIX}${role.replace("node", "compute")}_floating_ip`),
      )
      .map(([, pool]) => pool),
  ]),
);

const network: Mappings = {
  provider_network_name: { to: "openstack.network" },
  node_subnet_name: {
    to: "openstack.network",
    carry: (draft) => draft.need("openstack.network", "The name of the network that holds the nodes' subnet."),
  },
  external_network_name: onlyIf((draft) => !text(draft, "provider_network_name"), "A provider network needs none.", {
    to: "openstack.externalNetwork",
  }),
  subnet_cidr: onlyIf(isNewNetwork, "An existing network has its own subnet.", { to: "network.machineCidr" }),
  ...each("master_floating_ip etcd_floating_ip infra_floating_ip compute_floating_ip", floatingIps),
  ...each("pool_start pool_end", { why: "A machine's address follows from its role and its number." }),
  ...each("router_name private_network private_network_name", {
    why: "A new network gets its own name and router. Name an existing one in openstack.network.",
  }),
  ...each(
    "use_lbaas_load_balancer use_vm_load_balancer lbaasv2_provider load_balancer_floating_ip api_lb_listeners_timeout",
    {
      why: "The bastion balances the API and the routers, unless loadBalancer.enabled is false.",
    },
  ),
  ssh_ingress_cidr: converted("adminCidrs", (draft, name) => draft.words(name)),
  ...each("master_ingress_cidr node_ingress_cidr lb_ingress_cidr flat_secgrp", {
    why: "Each pool has its own security group, and only adminCidrs come in from outside.",
  }),
  ...each(
    "common_secgroup_rules master_secgroup_rules etcd_secgroup_rules infra_secgroup_rules node_secgroup_rules lb_base_secgroup_rules lb_console_secgroup_rules",
    {
      why: "The rules follow from the cluster's ports.",
    },
  ),
};

function updateServer(view: "public" | "private"): Mappings {
  const serverOf = (draft: Draft): string =>
    view === "private" && hasTwoServers(draft) ? "dns.privateRfc2136" : "dns.rfc2136";
  const key = (setting: string, convert: (given: string) => string = String): Carried =>
    onlyIf(takesUpdates, "No server is named.", {
      to: `${view === "private" ? `dns.privateRfc2136.${setting}, ` : ""}dns.rfc2136.${setting}`,
      carry(draft, name) {
        const path = `${serverOf(draft)}.${setting}`;
        return setting === "keySecret" ? draft.secret(path) : draft.set(path, convert(draft.text(name)));
      },
    });
  return under(`external_nsupdate_keys.${view}.`, {
    server: key("server"),
    key_name: key("keyName"),
    key_algorithm: key("keyAlgorithm", (algorithm) => algorithm.replace(/\.sig-alg\.reg\.int\.?$/i, "")),
    key_secret: key("keySecret"),
  });
}

const names: Mappings = {
  ...each("clusterid public_dns_domain full_dns_domain", {
    to: "name, baseDomain",
    carry(draft, name) {
      const isWhole = !["", FILL_IN].includes(text(draft, "full_dns_domain"));
      if (isWhole && name !== `${PREFIX}full_dns_domain`) return `${PREFIX}full_dns_domain wins.`;
      const [id = "", above = ""] = ["clusterid", "public_dns_domain"].map((part) => text(draft, part));
      if (isWhole || !id || id.includes(".") || isUnderWildcardService(above)) {
        return setClusterDomain(draft, domainOf(draft));
      }
      draft.set("name", id);
      return draft.set("baseDomain", above || FILL_IN);
    },
  }),
  dns_nameservers: converted("network.resolvers", (draft, name) => draft.words(name)),
  ...updateServer("private"),
  ...updateServer("public"),
  nsupdate_zone: onlyIf(takesUpdates, "No server takes updates.", { to: "dns.publicZone" }),
  private_hostname_suffix: { to: "dns.privateSuffix" },
  public_hostname_suffix: { to: "dns.publicSuffix" },
  ...each(
    "master_hostname etcd_hostname infra_hostname node_hostname lb_hostname fqdn_nodes set_hostname_to_compute_name",
    {
      why: "The machines are master-0, etcd-0, infra-0, worker-0 and so on, under NAME.BASEDOMAIN.",
    },
  ),
};

export const provisionerMappings: Mappings = under(PREFIX, {
  ...pools,
  ...network,
  ...names,
  keypair_name: { why: "A stack makes its own key. Put your public key into ssh.authorizedKeys." },
  ...each("user disable_root", { why: "A stack makes its own account on each machine. Use shiftyard ssh." }),
  provision_user_commands: { why: "No commands run at a machine's first boot. Build them into openshift3.image." },
  ...each("stack_name stack_state heat_template_version resolve_heat_outputs", {
    why: "Pulumi takes the place of Heat.",
  }),
});

export const provisionerDefaults: Block = Object.fromEntries(
  Object.entries({
    clusterid: "openshift",
    public_dns_domain: "example.com",
    num_masters: "1",
    num_infra: "1",
    num_nodes: "1",
    master_group_name: "node-config-master",
    docker_volume_size: "15",
    etcd_volume_size: "2",
    subnet_cidr: "192.168.99.0/24",
    master_floating_ip: true,
    etcd_floating_ip: true,
    infra_floating_ip: true,
    compute_floating_ip: true,
  }).map(([name, value]) => [PREFIX + name, value]),
);

export function finishProvisioner(draft: Draft): void {
  draft.set("cloud", "openstack");
  if (isNewNetwork(draft)) draft.need("openstack.externalNetwork");
  else draft.need("network.machineCidr", "The subnet of openstack.network.");
  if (!takesUpdates(draft)) return;
  if (!draft.get("dns.publicZone")) draft.set("dns.publicZone", domainOf(draft));
  // Where the two views cannot collide, the public names stay without a suffix.
  if (!draft.get("dns.publicSuffix") && (hasTwoServers(draft) || draft.get("dns.privateSuffix"))) {
    draft.set("dns.publicSuffix", "none");
  }
  for (const server of ["dns.rfc2136", "dns.privateRfc2136"]) {
    if (draft.get(`${server}.keySecret`)) draft.need(`${server}.keyName`);
  }
}
