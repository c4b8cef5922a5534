// The cluster's names, its network plugin and its networks.
import { FILL_IN } from "../../config/values";
import { OTHER_PLUGINS } from "../../openshift3/network-rules";
import { isOff, isOn } from "../../openshift3/variables";
import { setDomainOfRoutes } from "../domain";
import type { Draft } from "../draft";
import { decoded } from "../logins";
import { noProxy } from "../shared-mappings";
import { converted, each, onlyIf, type Mappings } from "../system";
import { beatenBy, setVariable, type Family } from "./variables";

const OWN_SDN = "shiftyard installs OpenShift's own SDN.";
const PLUGIN = "os_sdn_network_plugin_name";
const OF_A_PLUGIN = RegExp(`(^|_)(${OTHER_PLUGINS.join("|")})(_|$)|^use_trunk_ports$`);

/** The plugin that ran in the place of OpenShift's own, if one did. */
function otherPlugin(draft: Draft): string | undefined {
  const named = OTHER_PLUGINS.find((plugin) => isOn(draft.value(`openshift_use_${plugin}`)));
  const use = draft.value("openshift_use_openshift_sdn");
  const isOther = /^(cni$|(?!redhat\/).+\/)/.test(draft.text(PLUGIN)) || (use !== FILL_IN && isOff(use));
  return named ?? (isOther ? "of another maker" : undefined);
}

const hostPrefix = converted("network.hostPrefix", (draft, name) =>
  /^\d+$/.test(draft.text(name)) ? 32 - Number(draft.text(name)) : FILL_IN,
);

export const network: Mappings = {
  openshift_master_default_subdomain: {
    to: "name, baseDomain",
    carry(draft, name) {
      if (draft.get("name") !== undefined) return "The routes lie under apps.NAME.BASEDOMAIN.";
      return setDomainOfRoutes(draft, draft.text(name));
    },
  },
  ...each("openshift_master_cluster_hostname openshift_master_api_url openshift_master_console_url", {
    why: "That is master-int.NAME.BASEDOMAIN.",
  }),
  ...each(
    `openshift_master_cluster_public_hostname openshift_master_public_api_url openshift_master_public_console_url
     openshift_logging_master_public_url`,
    { why: "That is master.NAME.BASEDOMAIN." },
  ),
  openshift_clusterid: { why: "It follows from name and baseDomain." },
  ...each("openshift_master_api_port openshift_master_console_port", { why: "The API and the console are on 8443." }),
  ...each("openshift_public_hostname openshift_kubelet_name_override openshift_public_ip etcd_hostname etcd_ip", {
    why: "shiftyard gives each machine its names and addresses.",
  }),
  [PLUGIN]: onlyIf(
    (draft) => !otherPlugin(draft),
    OWN_SDN,
    converted("openshift3.sdn", (draft, name) => draft.text(name).replace("redhat/openshift-ovs-", "")),
  ),
  ...each("openshift_use_openshift_sdn openshift_sdn_vxlan_port", { why: OWN_SDN }),
  openshift_cluster_network_cidr: { to: "network.podCidr" },
  osm_cluster_network_cidr: beatenBy("openshift_cluster_network_cidr", { to: "network.podCidr" }),
  openshift_host_subnet_length: hostPrefix,
  osm_host_subnet_length: beatenBy("openshift_host_subnet_length", hostPrefix),
  openshift_portal_net: { to: "network.serviceCidr" },
  openshift_master_portal_net: beatenBy("openshift_portal_net", { to: "network.serviceCidr" }),
  // shiftyard adds a port of its own, so this must be a list and not the text of one.
  openshift_node_open_ports: {
    to: "openshift3.variables",
    carry: (draft, name) => setVariable(draft, name, decoded(draft.raw(name))),
  },
  openshift_http_proxy: { to: "proxy.http" },
  openshift_https_proxy: { to: "proxy.https" },
  openshift_no_proxy: noProxy,
};

export const otherPlugins: Family = {
  about: `Those of another network plugin, such as \`openshift_use_calico\`: ${OTHER_PLUGINS.join(", ")}`,
  has: (name) => OF_A_PLUGIN.test(name),
  mapping: { why: OWN_SDN },
};

/** Returns what else differs. */
export function finishNetwork(draft: Draft): string[] {
  if (draft.get("proxy.http")) draft.need("proxy.https", "The proxy for HTTPS, over which images come.");
  const plugin = otherPlugin(draft);
  const policies = "It enforces network policies only if you set openshift3.sdn to networkpolicy.";
  return plugin ? [`OpenShift's own SDN takes the place of the plugin ${plugin}. ${policies}`] : [];
}
