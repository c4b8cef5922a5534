// Checks of the cluster's networks against what the playbooks install.
import { isCidr, overlap } from "../cidr";
import { machineCidrOf } from "../config/network-settings";
import { installProblem, warning } from "../problems";
import type { Rule } from "../rules/rule";
import { VXLAN_PORT } from "./ports";
import { isMasked, isOff, isOn, variablePath, variableProblem, variablesOf } from "./variables";

/** Each has a switch `openshift_use_NAME`, and needs a plugin name and ports that shiftyard does not give. */
export const OTHER_PLUGINS = ["aci", "calico", "contiv", "contrail", "flannel", "kuryr", "nsx", "nuage"];

const DOCKER_BRIDGE = "172.17.0.0/16";

const sdnIsAlone: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const variables = variablesOf(config);
    const why = "shiftyard sets the plugin of openshift3.sdn, and opens the ports of no other. Remove it.";
    for (const name of OTHER_PLUGINS.map((plugin) => `openshift_use_${plugin}`)) {
      if (isOn(variables[name])) yield variableProblem(name, `is on, but ${why}`);
    }
    if (isOff(variables.openshift_use_openshift_sdn)) {
      yield variableProblem("openshift_use_openshift_sdn", `is off, but ${why}`);
    }
    const { openshift_sdn_vxlan_port: port = VXLAN_PORT } = variables;
    if (!isMasked(port) && Number(port) !== VXLAN_PORT) {
      yield variableProblem("openshift_sdn_vxlan_port", `must be ${VXLAN_PORT}, the port that is open between nodes.`);
    }
  },
};

const bridgeIsApart: Rule = {
  reads: ["openshift3", "network.machineCidr", "network.podCidr", "network.serviceCidr"],
  *check(config) {
    const { docker_options, openshift_docker_options, openshift_use_crio_only } = variablesOf(config);
    const options = [docker_options, openshift_docker_options].filter((text) => typeof text === "string");
    const hasOwnBridge = /(^|\s)(-b|--bridge)[= ]/.test(options.join(" "));
    if (isMasked(options) || hasOwnBridge || isOn(openshift_use_crio_only)) return;
    const [, moved] = /--bip[= ]+"?([\d./]+)/.exec(options.join(" ")) ?? [];
    const bridge = moved ?? DOCKER_BRIDGE;
    if (!isCidr(bridge)) return;
    const { podCidr, serviceCidr } = config.network;
    for (const [key, cidr] of Object.entries({ machineCidr: machineCidrOf(config), podCidr, serviceCidr })) {
      if (!overlap(cidr, bridge)) continue;
      const fix = "Use another network, or move the bridge with --bip in the variable openshift_docker_options.";
      // Docker avoids a network that the machine has a route to. Those of pods and services come after it has started.
      const report = key === "machineCidr" && !moved ? warning : installProblem;
      yield report(`network.${key}`, `is ${cidr}, which overlaps Docker's bridge, ${bridge}. ${fix}`);
    }
  },
};

/** The playbooks work these out from the variables that shiftyard sets. */
const DERIVED = { openshift_cluster_network_cidr: "podCidr", openshift_host_subnet_length: "hostPrefix" };

const settingsCount: Rule = {
  reads: ["openshift3"],
  *check(config) {
    for (const [name, key] of Object.entries(DERIVED)) {
      if (variablesOf(config)[name] === undefined) continue;
      yield warning(variablePath(name), `wins over network.${key}, which the checks and the proxy's exceptions use.`);
    }
  },
};

export const networkRules: Rule[] = [sdnIsAlone, bridgeIsApart, settingsCount];
