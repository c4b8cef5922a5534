// What each step of a 3.11 install is given, how long it may take, and what to try when it fails.
import * as pulumi from "@pulumi/pulumi";
import type { Bastion, DataVolumes, Network, RemoteStep } from "../components";
import type { CloudMachine } from "../components/clouds/cloud";
import type { HostStep } from "../components/host";
import { profileOf } from "../model/clouds";
import { MICROMAMBA_URL } from "../model/openshift3/release";
import { apiUrl } from "../model/outputs";
import { entryOf } from "../model/plan";
import { renderInventory } from "../model/render/inventory";
import { renderCurlConfig, renderPythonConfigs } from "../model/render/proxy";
import { renderServices } from "../model/render/services";
import { renderRepositories } from "../model/render/yum";
import { isolatePodsOnHosts } from "./isolation-steps";
import type { Admitted3 } from "./openshift3-admit";
import { REPORT_SECONDS, type After } from "./release-steps";
import { serviceVars } from "./services";

export interface Built3 {
  network: Network;
  /** By machine name, as are the nodes' names. */
  machines: Record<string, CloudMachine>;
  nodeNames: Record<string, pulumi.Input<string>>;
  dataVolumes: DataVolumes;
}

/** A task that retries prints nothing for up to half an hour. */
const PLAYBOOK_SILENCE_SECONDS = 40 * 60;
const LONGEST_DNS_WAIT_SECONDS = 120;

export class PlaybookSteps {
  /** What the programs know of each machine. A new ID is a new machine. */
  private readonly hosts: pulumi.Inputs[];

  constructor(
    private readonly stack: Admitted3,
    private readonly bastion: Bastion,
    private readonly built: Built3,
  ) {
    this.hosts = stack.plan.openshift3.hosts.map(({ name, inventoryGroups }) => ({
      name: entryOf(built.nodeNames, name),
      id: entryOf(built.machines, name).id,
      address: entryOf(built.network.addresses, name),
      groups: inventoryGroups,
    }));
  }

  serve(): RemoteStep {
    const { plan } = this.stack;
    return this.bastion.run("services", {
      work: { playbook: "services" },
      vars: { ...serviceVars(plan, this.built.network, "bastion"), service_files: "../files" },
      files: this.built.network.assigned.apply((assigned) => renderServices(plan, assigned)),
      after: [this.bastion.state],
      advice: "On the bastion, see: journalctl -u haproxy -u named -u firewalld",
    });
  }

  installTools(): RemoteStep {
    const { plan, secrets } = this.stack;
    const { versions, environment, playbooksUrl, metrics } = plan.openshift3;
    return this.bastion.run("tools", {
      work: { playbook: "v3_tools" },
      vars: {
        v3_tools_micromamba: MICROMAMBA_URL,
        v3_tools_packages: environment,
        v3_tools_htpasswd: metrics,
        v3_tools_playbooks: { url: playbooksUrl, version: versions.playbooks },
      },
      files: pulumi.secret(renderPythonConfigs(plan, secrets)),
      after: [this.bastion.prepared],
      silenceSeconds: plan.timeouts.step,
      advice: `Check that the bastion can reach GitHub, conda-forge and PyPI, and that ${playbooksUrl} exists.`,
    });
  }

  writeInventory(adminHash?: pulumi.Output<string>): RemoteStep {
    const { plan, secrets, keys } = this.stack;
    const facts = pulumi.output({
      addresses: this.built.network.addresses,
      nodeNames: this.built.nodeNames,
      adminHash,
    });
    const inventory = facts.apply((known) => renderInventory(plan, secrets, known));
    return this.run("inventory", "v3_inventory", {
      vars: { hosts: this.hosts },
      unhashedVars: { ssh_seconds: plan.timeouts.ssh },
      files: { "inventory.yaml": pulumi.secret(inventory), key: keys.deploy.privateKey },
      after: [this.bastion.state],
      advice: "Read that machine's console log in the cloud. openshift3.image must run cloud-init.",
    });
  }

  /** It looks at the machines that have not joined yet. */
  preflight(after: After): RemoteStep {
    const { plan, secrets } = this.stack;
    const { names, openshift3 } = plan;
    const front = entryOf(this.built.network.addresses, openshift3.endpoints.api);
    const checks = {
      curl_config: renderCurlConfig(plan, secrets, "https"),
      proxies: Object.values(secrets.proxy).flatMap((url) => (url ? new URL(url).host : [])),
      registry: openshift3.versions.registry,
      logins: secrets.inventory?.registries ?? [],
    };
    return this.run("preflight", "v3_play", {
      playbook: "v3_preflight",
      vars: { only_new: true, hosts: this.hosts, v3_preflight_api: { name: names.apiInt, address: front } },
      unhashedVars: { v3_preflight_seconds: Math.min(LONGEST_DNS_WAIT_SECONDS, plan.timeouts.ssh) },
      files: { "checks.json": pulumi.secret(JSON.stringify(checks)), "trust-bundle.pem": plan.trustBundle ?? "" },
      after,
      advice: "Correct what the lines above name, and run pulumi up again. No playbook has run on these machines.",
    });
  }

  prepareHosts(after: After): RemoteStep {
    const { plan, secrets } = this.stack;
    const { hosts, versions } = plan.openshift3;
    const disks = hosts.map(({ name, disks = [] }) =>
      disks.map(({ purpose, sizeGb }, slot) => ({
        paths: entryOf(this.built.dataVolumes.volumes, name)[slot]?.devicePaths,
        gb: sizeGb,
        mount: `/var/lib/${purpose}`,
      })),
    );
    return this.run("hosts", "v3_play", {
      playbook: "v3_hosts",
      vars: {
        hosts: this.hosts.map((host, index) => ({ ...host, disks: disks[index] })),
        v3_hosts_origin: versions.type === "origin",
        v3_hosts_version: versions.packages,
        v3_hosts_has_role: profileOf(plan).openshift3?.cloudProvider !== undefined,
      },
      files: {
        "CentOS-Base.repo": renderRepositories(plan),
        "trust-bundle.pem": plan.trustBundle ?? "",
        proxy: pulumi.secret(plan.noProxy.includes("*") ? "" : (secrets.proxy.https ?? "")),
      },
      after,
      silenceSeconds: plan.timeouts.step,
      advice:
        "Correct what the lines above name, and run pulumi up again. yum needs openshift3.centosUrl and originUrl.",
    });
  }

  isolatePods(after: After): RemoteStep {
    return isolatePodsOnHosts(this.bastion, this.hosts, this.built.network, after);
  }

  /** It takes the inventory from the bastion, so that no edit shows as a new install. */
  install(step: "prerequisites" | "deploy", after: After): RemoteStep {
    const { plan, secrets } = this.stack;
    const unhashedVars = { has_admin: !secrets.inventory?.identityProviders };
    return this.run(step, "v3_install", { ...this.long(plan.timeouts.install), vars: { step }, unhashedVars, after });
  }

  /** Runs the scale-up playbooks for new machines, and drains the nodes of those that are about to be deleted. */
  reconcileNodes(after: After): RemoteStep {
    const { timeouts } = this.stack.plan;
    return this.run("nodes", "v3_nodes", {
      ...this.long(timeouts.install + timeouts.nodes),
      vars: { hosts: this.hosts },
      unhashedVars: { drain_seconds: timeouts.nodes },
      after,
    });
  }

  readCredentials(after: After): RemoteStep {
    return this.run("credentials", "v3_credentials", {
      vars: { server: apiUrl(this.stack.plan) },
      after,
      secretResult: true,
      advice: "Check that the state volume is mounted on the bastion.",
    });
  }

  /** It runs again after each update that had work for the bastion. */
  powerOff(after: After): RemoteStep {
    const { work, inventoryDigest } = this.stack;
    return this.bastion.run("power-off", {
      work: { program: "power_off" },
      vars: { work, inventory: pulumi.secret(inventoryDigest), hosts: this.hosts },
      after,
      advice: "Stop the bastion in the cloud's console, or set bastion.powerOff to false.",
    });
  }

  private run(step: string, program: string, args: Omit<HostStep, "work"> & { playbook?: string }): RemoteStep {
    const { playbook, ...rest } = args;
    return this.bastion.run(step, { ...rest, work: { program, playbook } });
  }

  private long(deadlineSeconds: number): Omit<HostStep, "work"> {
    return {
      deadlineSeconds,
      graceSeconds: REPORT_SECONDS,
      silenceSeconds: Math.max(PLAYBOOK_SILENCE_SECONDS, this.stack.plan.timeouts.nodes + REPORT_SECONDS),
      advice:
        "All that Ansible printed is in openshift-ansible.log beside it. Correct the cause, and run pulumi up again.",
    };
  }
}
