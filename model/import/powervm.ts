// ocp-power-automation/ocp4-upi-powervm: OpenShift 4 on PowerVC.
import { FILL_IN } from "../config/values";
import { LOAD_BALANCER, STANDBY } from "../names";
import type { Draft } from "./draft";
import { publicKeys } from "./shared-mappings";
import { converted, each, onlyIf, switchFor, under, type Carried, type Mappings, type System } from "./system";

const RELEASE = /(?<![\d.])[45]\.\d+\.\d+(-(rc|ec)\.\d+)?/;

const login: Mappings = Object.fromEntries(
  Object.entries({
    auth_url: "OS_AUTH_URL",
    user_name: "OS_USERNAME",
    password: "OS_PASSWORD",
    tenant_name: "OS_PROJECT_NAME",
    domain_name: "OS_USER_DOMAIN_NAME and OS_PROJECT_DOMAIN_NAME",
    insecure: "OS_CACERT, or else OS_INSECURE",
  }).map(([name, variable]) => [name, { why: `The login is the provider's own. Set ${variable}.` }]),
);

const identity: Mappings = {
  cluster_domain: {
    to: "baseDomain",
    carry(draft, name) {
      draft.set("baseDomain", draft.text(name) === "xip.io" ? "nip.io" : draft.text(name));
      return draft.text(name) === "xip.io" ? "xip.io has shut down, so this is nip.io." : undefined;
    },
  },
  ...each("cluster_id_prefix cluster_id", {
    to: "name",
    carry(draft) {
      draft.set("name", [draft.text("cluster_id_prefix"), draft.text("cluster_id")].filter(Boolean).join("-"));
      return draft.text("cluster_id") ? undefined : "No random digits are added to it.";
    },
  }),
  include_cluster_domain: { why: "The nodes' names are fixed, such as master-0.NAME.BASEDOMAIN." },
};

function addresses(machineOf: (index: number) => string): Carried {
  return {
    to: "network.addresses",
    carry(draft, name): void {
      for (const [index, address] of draft.words(name).entries()) {
        draft.set(["network", "addresses", machineOf(index)], address);
      }
    },
  };
}

const nodeImage: Carried = {
  to: "coreosImage",
  carry(draft, name) {
    const image = draft.text(name);
    const chosen = draft.get("coreosImage") ?? FILL_IN;
    return chosen === FILL_IN || chosen === image
      ? draft.set("coreosImage", image)
      : "All nodes have the masters' image.";
  },
};

function pool(role: "master" | "worker"): Mappings {
  const hasVolumes = (draft: Draft): boolean => !["", "0"].includes(draft.text(`${role}.data_volume_count`));
  const volumes = (key: string): Carried =>
    onlyIf(hasVolumes, "There are no data volumes.", { to: `${role}s.dataVolumes.${key}` });
  return under(`${role}.`, {
    count: { to: `${role}s.count` },
    instance_type: { to: `${role}s.size` },
    image_id: nodeImage,
    availability_zone: converted(`${role}s.zones`, (draft, name) => [draft.text(name)]),
    fixed_ips: addresses((index) => `${role}-${index}`),
    data_volume_count: volumes("count"),
    data_volume_size: volumes("sizeGb"),
  });
}

const hasStandby = (draft: Draft): boolean => Number(draft.text("bastion.count")) > 1;

const machines: Mappings = {
  openstack_availability_zone: converted("zones", (draft, name) => [draft.text(name)]),
  ...pool("master"),
  ...pool("worker"),
  ...under("bootstrap.", {
    count: { why: "The bootstrap node is made for the install, and removed after it." },
    ...each("instance_type availability_zone", {
      why: "The bootstrap node has the masters' size, and no settings of its own.",
    }),
    image_id: nodeImage,
    fixed_ips: addresses(() => "bootstrap"),
  }),
  ...under("bastion.", {
    count: { to: "bastion.count" },
    instance_type: { to: "bastion.size" },
    image_id: { to: "bastion.image" },
    availability_zone: { to: "bastion.zone" },
    fixed_ips: addresses((index) => (index === 0 ? "bastion" : STANDBY)),
    fixed_ip_v4: {
      to: "network.addresses",
      carry: (draft, name) =>
        draft.set(["network", "addresses", hasStandby(draft) ? LOAD_BALANCER : "bastion"], draft.text(name)),
    },
  }),
};

const withSriov = (to: string): Carried =>
  onlyIf((draft) => draft.get("openstack.portType") === "sriov", "network_type is not SRIOV.", { to });

const network: Mappings = {
  network_name: { to: "openstack.network" },
  network_type: converted("openstack.portType", (draft, name) =>
    draft.text(name).replace(/^(SEA|SRIOV)$/i, (type) => type.toLowerCase()),
  ),
  sriov_vnic_failover_vfs: withSriov("openstack.sriovVfs"),
  sriov_capacity: withSriov("openstack.sriovCapacity"),
  private_network_mtu: { to: "network.mtu" },
  ext_dns: converted("dns.servers", (draft, name) => draft.words(name)),
  dns_forwarders: onlyIf(
    (draft) => !draft.value("ext_dns"),
    "ext_dns takes the place of the bastion's DNS server.",
    converted("network.resolvers", (draft, name) => draft.words(name)),
  ),
  lb_ipaddr: { to: "loadBalancer.address" },
  haproxy_apiserver_healthcheck: { why: "The load balancer's health checks are fixed." },
  cni_network_provider: { why: "The network plugin is OVN-Kubernetes. install.overrides can name another." },
  cluster_network_cidr: { to: "network.podCidr" },
  cluster_network_hostprefix: { to: "network.hostPrefix" },
  service_network: { to: "network.serviceCidr" },
};

const withNfs = (to: string): Carried =>
  onlyIf((draft) => draft.get("nfs.enabled") !== false, "storage_type is not nfs.", { to });

const storage: Mappings = {
  storage_type: {
    to: "nfs.enabled",
    carry(draft, name) {
      draft.set("nfs.enabled", draft.text(name) === FILL_IN ? FILL_IN : draft.text(name).toLowerCase() === "nfs");
    },
  },
  volume_size: withNfs("nfs.sizeGb"),
  volume_storage_template: withNfs("nfs.type"),
  scg_id: { to: "openstack.storageConnectivityGroup" },
  scg_flavor_is_public: { why: "The copies of the compute templates are always private." },
  mount_etcd_ramdisk: { why: "etcd stays on disk: in memory, a power cut would erase the cluster." },
};

const isGiven = (draft: Draft, name: string): boolean => !["", FILL_IN].includes(draft.text(name));
const byKey = (draft: Draft): boolean => isGiven(draft, "rhel_subscription_org");
const byPassword = (draft: Draft): boolean => !byKey(draft) && isGiven(draft, "rhel_subscription_username");
const secretFor = (to: string): Carried => ({ to, carry: (draft) => draft.secret(to) });
const NO_ACCOUNT = "No account is named, or an activation key takes its place.";
const NO_ORGANIZATION = "No organisation is named.";
const OWN_KEY = "A stack makes its own key.";

const access: Mappings = {
  rhel_username: { why: "A stack makes its own account on the bastion. Use shiftyard ssh." },
  public_key: publicKeys,
  ...each("public_key_file keypair_name", { why: `${OWN_KEY} Put your public key into ssh.authorizedKeys.` }),
  ...each("private_key private_key_file ssh_agent", { why: OWN_KEY }),
  connection_timeout: converted("timeouts.ssh", (draft, name) => `${draft.text(name)}m`),
  jump_host: {
    to: "ssh.jumpHost",
    remark: "The SSH agent logs in there, unless you set its privateKey.",
    carry: (draft, name) =>
      draft.set("ssh.jumpHost", {
        host: draft.text(name),
        user: draft.text("rhel_username") || "root",
        hostKey: FILL_IN,
      }),
  },
  ...under("rhel_subscription_", {
    username: onlyIf(byPassword, NO_ACCOUNT, { to: "bastion.subscription.username" }),
    password: onlyIf(byPassword, NO_ACCOUNT, secretFor("bastion.subscription.password")),
    org: onlyIf(byKey, NO_ORGANIZATION, { to: "bastion.subscription.organization" }),
    activationkey: onlyIf(byKey, NO_ORGANIZATION, secretFor("bastion.subscription.activationKey")),
  }),
};

/** Of the variables that name a release, the last one wins. */
const version: Carried = {
  to: "version",
  carry(draft, name) {
    const [release] = RELEASE.exec(draft.text(name).replace(/^\w+:\/\/[^/]*/, "")) ?? [];
    return release ? draft.set("version", release) : "It names no exact release.";
  },
};

/** The secret itself, given in the place of its file, must not be printed. */
const isPath = (text: string): boolean => text !== FILL_IN && /^[^{"]{1,200}$/.test(text);

const NO_UPGRADE = "An import describes a new cluster. To upgrade one, change version.";

const release: Mappings = {
  openshift_client_tarball: { why: "The client comes from the same folder as the installer." },
  openshift_install_tarball: {
    to: "version, downloadUrl",
    carry(draft, name) {
      const folder = draft.text(name).replace(/\?.*/s, "").split("/").slice(0, -1).join("/");
      if (folder && !folder.includes("//mirror.openshift.com/")) draft.set("downloadUrl", folder);
      return version.carry?.(draft, name);
    },
  },
  enable_local_registry: switchFor("mirror.onBastion"),
  ocp_release_tag: onlyIf((draft) => draft.isOn("enable_local_registry"), "enable_local_registry is off.", version),
  ...each("local_registry_image ocp_release_name", { why: "The bastion's registry needs no such setting." }),
  ...each("eus_upgrade_version upgrade_version", {
    ...onlyIf((draft) => !draft.get("downloadUrl"), "downloadUrl holds the release of the installer.", version),
    remark: "The new cluster starts at this release.",
  }),
  upgrade_channel: { to: "upgrade.channel" },
  ...each("upgrade_image eus_upgrade_channel eus_upgrade_image eus_upstream", { why: NO_UPGRADE }),
  ...each("upgrade_pause_time upgrade_delay_time", {
    why: "An upgrade is watched until it ends, or timeouts.upgrade.",
  }),
  ...each("release_image_override qe_only_disable_image_policy", {
    why: "A full cluster installs the signed release that version names.",
  }),
  pull_secret_file: {
    to: "pullSecret",
    carry: (draft, name) =>
      draft.secret("pullSecret", { input: isPath(draft.text(name)) ? draft.text(name) : undefined }),
  },
  os_image_stream: {
    to: "install.overrides",
    carry: (draft, name) => draft.override("osImageStream", draft.text(name)),
  },
  installer_log_level: { why: "There is no such setting. shiftyard logs shows each step's output." },
  ...each(
    "helpernode_repo helpernode_tag install_playbook_repo install_playbook_tag ansible_extra_options ansible_repo_name",
    {
      why: "shiftyard brings its own roles, and installs the Ansible for them.",
    },
  ),
};

const proxy: Mappings = {
  setup_squid_proxy: switchFor("proxy.onBastion"),
  ...under(
    "proxy.",
    each(
      "server port user password",
      onlyIf(
        (draft) => !draft.isOn("setup_squid_proxy") && draft.text("proxy.server") !== "",
        "No outside proxy is in use.",
        {
          to: "proxy.http, proxy.https",
          carry(draft) {
            const url = `http://${draft.text("proxy.server").replace(/^http:\/\//, "")}:${draft.text("proxy.port") || 3128}`;
            for (const setting of ["proxy.http", "proxy.https"]) {
              if (draft.value("proxy.user")) draft.secret(setting, { hint: "As http://USER:PASSWORD@SERVER:PORT." });
              else draft.set(setting, url);
            }
          },
        },
      ),
    ),
  ),
};

const nodes: Mappings = {
  ...each(
    "rhcos_pre_kernel_options rhcos_kernel_options",
    converted("nodes.kernelArguments", (draft) =>
      ["rhcos_pre_kernel_options", "rhcos_kernel_options"].flatMap((name) => draft.list(name)),
    ),
  ),
  ...each(
    "sysctl_tuned_options sysctl_options",
    onlyIf(
      (draft) => draft.isOn("sysctl_tuned_options"),
      "sysctl_tuned_options is off.",
      converted("nodes.sysctls", sysctlsOf),
    ),
  ),
  match_array: { why: "nodes.sysctls holds for every node. For some of them, put a Tuned into install.manifests." },
  ...each("chrony_config chrony_config_servers", {
    to: "nodes.timeServers",
    carry(draft) {
      if (!draft.isOn("chrony_config")) return "chrony_config is off.";
      const servers = draft.blocks("chrony_config_servers").map(({ server }) => server ?? FILL_IN);
      draft.set("nodes.timeServers", servers.length > 0 ? servers : ["bastion"]);
      return servers.length > 0 ? "The servers' options are left out." : undefined;
    },
  }),
  fips_compliant: switchFor("nodes.fips"),
  ...each("secure_named secure_http secure_nfs", { why: "The bastion's firewall decides who reaches its services." }),
  ...each(
    "luks_compliant luks_config",
    onlyIf(
      (draft) => draft.isOn("luks_compliant"),
      "luks_compliant is off.",
      converted("nodes.luks.tang", (draft) =>
        (draft.value("luks_config") ? draft.blocks("luks_config") : [{}]).map(({ url, thumbprint }) => ({
          url: url || FILL_IN,
          thumbprint: thumbprint || FILL_IN,
        })),
      ),
    ),
  ),
  ...under(
    "luks_",
    each("filesystem_device format wipe_filesystem device label options wipe_volume name", {
      why: "nodes.luks encrypts the root disk in one fixed way.",
    }),
  ),
  kdump_enable: switchFor("nodes.kdump"),
  ...under(
    "kdump_",
    each("kexec_args img log_path crash_kernel_memory commandline_remove commandline_append", {
      why: "nodes.kdump has fixed options. For others, put a MachineConfig into install.manifests.",
    }),
  ),
};

function sysctlsOf(draft: Draft): Record<string, string> {
  const pairs = draft.list("sysctl_options").map((option): [string, string] => {
    const [, name, value] = (typeof option === "string" && /^([^=]+)=(.*)$/.exec(option)) || [];
    return [name?.trim() ?? draft.refuse("sysctl_options", "must list texts such as NAME=VALUE"), value?.trim() ?? ""];
  });
  return Object.fromEntries(pairs);
}

export const powervm: System = {
  title: "ocp4-upi-powervm",
  mappings: { ...login, ...identity, ...machines, ...network, ...storage, ...access, ...release, ...proxy, ...nodes },
  defaults: () => ({
    cluster_domain: "rhocp.com",
    cluster_id_prefix: "test-ocp",
    "bastion.instance_type": "m1.xlarge",
    "master.instance_type": "m1.xlarge",
    "worker.instance_type": "m1.xlarge",
    private_network_mtu: "1450",
    dns_forwarders: "8.8.8.8; 8.8.4.4",
    pull_secret_file: "data/pull-secret.txt",
    chrony_config: true,
  }),
  finish(draft) {
    draft.set("cloud", "openstack");
    draft.set("architecture", "ppc64le");
    draft.set("openstack.powervc", true);
    for (const setting of ["openstack.network", "coreosImage", "bastion.image"]) draft.need(setting);
    draft.need("network.machineCidr", "The subnet of openstack.network.");
    for (const setting of ["masters.dataVolumes", "workers.dataVolumes"]) {
      if (draft.get(setting)) draft.need(`${setting}.sizeGb`);
    }
    const secret = byKey(draft) ? "bastion.subscription.activationKey" : "bastion.subscription.password";
    if (draft.get("bastion.subscription") && !draft.get(secret)) draft.secret(secret);
    if (!draft.get("pullSecret")) draft.secret("pullSecret");
    const keepsNfs = hasStandby(draft) && draft.get("nfs.enabled") !== false;
    return keepsNfs ? ["With two bastions there was no NFS. Here it stays on, unless nfs.enabled is false."] : [];
  },
};
