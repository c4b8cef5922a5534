// ocp-power-automation/ocp4-upi-powervm: OpenShift 4 on PowerVC.
import { FILL_IN } from "../../config/values";
import type { Data } from "../../openshift3/data";
import type { Draft } from "../draft";
import { baseDomain, networkPlugin, pluginDifferences, publicKeys } from "../shared-mappings";
import type { Variable } from "../source";
import { converted, each, onlyIf, switchFor, under, type Carried, type Mappings, type System } from "../system";
import { finishMachines, hasStandby, machines } from "./machines";
import { nodeDifferences, nodes } from "./nodes";
import { finishRelease, release } from "./release";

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
  cluster_domain: baseDomain,
  ...each("cluster_id_prefix cluster_id", {
    to: "name",
    carry(draft) {
      draft.set("name", [draft.text("cluster_id_prefix"), draft.text("cluster_id")].filter(Boolean).join("-"));
      return draft.text("cluster_id") ? undefined : "No random digits are added to it.";
    },
  }),
  include_cluster_domain: { why: "The nodes' names are fixed, such as master-0.NAME.BASEDOMAIN." },
};

const withSriov = (to: string): Carried =>
  onlyIf((draft) => draft.get("openstack.portType") === "sriov", "network_type is not SRIOV.", { to });

/** The module knew its words in one case only, and took any other text for the other choice. */
function choice(to: string, [word, value]: [string, Data], [otherWord, otherValue]: [string, Data]): Carried {
  return {
    to,
    carry(draft, name): string | void {
      const text = draft.text(name);
      if (text === FILL_IN) return draft.set(to, FILL_IN);
      draft.set(to, text === word ? value : otherValue);
      return [word, otherWord].includes(text) ? undefined : `Anything but exactly ${word} meant ${otherWord}.`;
    },
  };
}

const network: Mappings = {
  network_name: { to: "openstack.network" },
  network_type: choice("openstack.portType", ["SRIOV", "sriov"], ["SEA", "sea"]),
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
  cni_network_provider: networkPlugin,
  cluster_network_cidr: { to: "network.podCidr" },
  cluster_network_hostprefix: { to: "network.hostPrefix" },
  service_network: { to: "network.serviceCidr" },
};

const withNfs = (to: string): Carried =>
  onlyIf(
    (draft) => ["nfs", FILL_IN].includes(draft.has("storage_type") ? draft.text("storage_type") : "nfs"),
    "storage_type is not nfs.",
    { to },
  );

const storage: Mappings = {
  storage_type: choice("nfs.enabled", ["nfs", true], ["none", false]),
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

const outsideProxy = onlyIf(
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
);

const proxy: Mappings = {
  setup_squid_proxy: switchFor("proxy.onBastion"),
  ...each("proxy.server proxy.port proxy.user", outsideProxy),
  "proxy.password": onlyIf((draft) => draft.text("proxy.user") !== "", "It counted only with a user.", outsideProxy),
};

/** An expression in the place of a whole map leaves the keys that the map must have to fill in. */
function withKeysToFillIn(variable: Variable): Variable {
  if (variable.value !== FILL_IN) return variable;
  if (variable.name === "proxy") return { ...variable, value: { server: FILL_IN } };
  const isRole = ["bastion", "bootstrap", "master", "worker"].includes(variable.name);
  return isRole ? { ...variable, value: { count: FILL_IN, instance_type: FILL_IN, image_id: FILL_IN } } : variable;
}

function differencesOf(draft: Draft): string[] {
  const differences = [...pluginDifferences(draft.text("cni_network_provider")), ...nodeDifferences(draft)];
  if (hasStandby(draft) && draft.get("nfs.enabled") !== false) {
    differences.push("With two bastions there was no NFS. Here it stays on, unless nfs.enabled is false.");
  }
  if (draft.value("ext_dns") && !draft.value("lb_ipaddr")) {
    differences.push(
      "With ext_dns the bastion balanced no load. Here it does, unless loadBalancer.address names yours.",
    );
  }
  return differences;
}

export const powervm: System = {
  title: "ocp4-upi-powervm",
  mappings: { ...login, ...identity, ...machines, ...network, ...storage, ...access, ...release, ...proxy, ...nodes },
  prepare: (variables) => ({ variables: variables.map(withKeysToFillIn) }),
  defaults: () => ({
    cluster_domain: "rhocp.com",
    cluster_id_prefix: "test-ocp",
    "bastion.instance_type": "m1.xlarge",
    "master.instance_type": "m1.xlarge",
    "worker.instance_type": "m1.xlarge",
    private_network_mtu: "1450",
    dns_forwarders: "8.8.8.8; 8.8.4.4",
    pull_secret_file: "data/pull-secret.txt",
    ocp_release_tag: "4.4.9-ppc64le",
    chrony_config: true,
  }),
  finish(draft) {
    draft.set("cloud", "openstack");
    draft.set("architecture", "ppc64le");
    draft.set("openstack.powervc", true);
    draft.need("openstack.network");
    draft.need("network.machineCidr", "The subnet of openstack.network.");
    if (draft.raw("storage_type") === "") draft.set("nfs.enabled", false);
    finishMachines(draft);
    finishRelease(draft);
    const secret = byKey(draft) ? "bastion.subscription.activationKey" : "bastion.subscription.password";
    if (draft.get("bastion.subscription") && !draft.get(secret)) draft.secret(secret);
    if (!draft.get("pullSecret")) draft.secret("pullSecret");
    return differencesOf(draft);
  },
};
