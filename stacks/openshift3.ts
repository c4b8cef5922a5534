// OpenShift and OKD 3.11: machines of CentOS 7 or RHEL 7, installed by openshift-ansible from the bastion.
import { loadOpenShift3 } from "./load/openshift3";
import type { Request } from "./load/types";
import type { Built } from "./output-types";
import { createBastion } from "./parts/bastions";
import { createHosts } from "./parts/hosts";
import { createDns, createPlainNetwork } from "./parts/network";
import { finishOpenShift3 } from "./state/openshift3";
import { installPlaybooks, powerOff, runServices } from "./steps/openshift3/bastion";
import { isolatePods, prepareHosts, runPreflight } from "./steps/openshift3/hosts";
import { readCredentials, reconcileNodes, runPlaybook, writeInventory } from "./steps/openshift3/playbooks";

export async function openshift3(request: Request): Promise<Built> {
  const cluster = await loadOpenShift3(request);
  const network = createPlainNetwork(cluster);
  const dns = createDns(cluster, network);
  const { bastion, nfs, exported } = createBastion(cluster, network);
  const hosts = createHosts(cluster, network, bastion);

  const services = runServices(cluster, hosts);
  const tools = installPlaybooks(cluster, hosts);
  const inventory = writeInventory(cluster, hosts);
  const checked = runPreflight(cluster, hosts, { after: [services, tools, inventory, dns] });
  const prepared = prepareHosts(cluster, hosts, { after: [checked, hosts.attachments] });
  const isolated = isolatePods(hosts, { after: [prepared] });
  const prerequisites = runPlaybook(cluster, hosts, "prerequisites", { after: [isolated] });
  const deployed = runPlaybook(cluster, hosts, "deploy", { after: [prerequisites, exported] });
  const nodes = reconcileNodes(cluster, hosts, { after: [deployed, prepared, isolated] });
  const credentials = readCredentials(cluster, hosts, { after: [deployed] });
  powerOff(cluster, hosts);
  return finishOpenShift3(cluster, { hosts, dns, nfs, nodes, credentials });
}
