// The steps that run openshift-ansible.
import * as pulumi from "@pulumi/pulumi";
import type { RemoteStep } from "../../../components";
import type { HostStep } from "../../../components/host";
import { apiUrl } from "../../../model/outputs";
import { renderInventory } from "../../../model/render/inventory";
import type { Cluster3 } from "../../load/types";
import type { Hosts } from "../../parts/types";
import { REPORT_SECONDS, type Order } from "../limits";

/** A task that retries prints nothing for up to half an hour. */
const PLAYBOOK_SILENCE_SECONDS = 40 * 60;

export function writeInventory({ plan, secrets, keys, admin }: Cluster3, hosts: Hosts): RemoteStep {
  const inventory = pulumi
    .output({ addresses: hosts.network.addresses, nodeNames: hosts.nodeNames, adminHash: admin?.bcryptHash })
    .apply((known) => renderInventory(plan, secrets, known));
  return hosts.bastion.run("inventory", {
    work: { program: "v3_inventory" },
    vars: { hosts: hosts.described },
    unhashedVars: { ssh_seconds: plan.timeouts.ssh },
    files: { "inventory.yaml": pulumi.secret(inventory), key: keys.deploy.privateKey },
    advice: "Read that machine's console log in the cloud. openshift3.image must run cloud-init.",
  });
}

/** The step takes the inventory from the bastion, so that no edit shows as a new install. */
export function runPlaybook(
  cluster: Cluster3,
  { bastion }: Hosts,
  step: "prerequisites" | "deploy",
  { after }: Order,
): RemoteStep {
  return bastion.run(step, {
    work: { program: "v3_install" },
    vars: { step },
    unhashedVars: { has_admin: !cluster.secrets.inventory?.identityProviders },
    after,
    ...playbookLimits(cluster, cluster.plan.timeouts.install),
  });
}

/** Runs the scale-up playbooks for new machines, and drains the nodes of those that are about to be deleted. */
export function reconcileNodes(cluster: Cluster3, { bastion, described }: Hosts, { after }: Order): RemoteStep {
  const { timeouts, openshift3 } = cluster.plan;
  return bastion.run("nodes", {
    work: { program: "v3_nodes" },
    vars: { hosts: described },
    unhashedVars: { drain_seconds: timeouts.nodes, playbooks_version: openshift3.versions.playbooks },
    after,
    ...playbookLimits(cluster, timeouts.install + timeouts.nodes),
  });
}

export function readCredentials({ plan }: Cluster3, { bastion }: Hosts, { after }: Order): RemoteStep {
  return bastion.run("credentials", {
    work: { program: "v3_credentials" },
    vars: { server: apiUrl(plan) },
    after,
    secretResult: true,
    advice: "Check that the state volume is mounted on the bastion.",
  });
}

function playbookLimits({ plan }: Cluster3, deadlineSeconds: number): Omit<HostStep, "work"> {
  return {
    deadlineSeconds,
    graceSeconds: REPORT_SECONDS,
    silenceSeconds: Math.max(PLAYBOOK_SILENCE_SECONDS, plan.timeouts.nodes + REPORT_SECONDS),
    advice:
      "All that Ansible printed is in openshift-ansible.log beside it. Correct the cause, and run pulumi up again.",
  };
}
