// What each step of the install is given, how long it may take, and what to try when it fails.
import * as pulumi from "@pulumi/pulumi";
import type { Bastion, Network, RemoteStep, Standby } from "../components";
import type { Machines } from "../components/clouds/cloud";
import { LOAD_BALANCER, STANDBY } from "../model/names";
import { entryOf, machinesOf, withoutBootstrap, type Addresses, type AssignedAddresses } from "../model/plan";
import { ownImagesOf } from "../model/plan/images";
import { installDigest, renderInstallConfig } from "../model/render/install-config";
import { renderManifests } from "../model/render/machine-configs";
import { renderRmc, RMC } from "../model/render/rmc";
import { PROVISIONER, REGISTRY_CLAIM, renderStorage } from "../model/render/storage";
import type { Admitted } from "./admit";
import type { Pulling } from "./mirror-steps";
import { INSTALLER_SILENCE_SECONDS, preflight, REPORT_SECONDS, type After } from "./release-steps";
import { assignedAddressesOf, BALANCER_FILE, FIREWALL_FILE, serviceFiles, serviceVars, whileNodesLeave } from "./services";

const GATHER_SECONDS = 15 * 60;
const JOURNAL = "journalctl -u haproxy -u nginx -u named -u dnsmasq -u firewalld -u squid -u keepalived -u 'chrony*'";

export class InstallSteps {
  private readonly addresses: pulumi.Output<Addresses>;
  private readonly assigned: pulumi.Output<AssignedAddresses>;
  /** The settings of the first bastion's servers. */
  private readonly files: pulumi.Output<Record<string, string>>;

  constructor(
    private readonly admitted: Admitted,
    private readonly network: Network,
    private readonly bastion: Bastion,
  ) {
    this.assigned = assignedAddressesOf(admitted, network);
    this.addresses = this.assigned.apply(({ addresses }) => addresses);
    this.files = this.assigned.apply((assigned) => serviceFiles(admitted, assigned, "bastion"));
  }

  serve(): RemoteStep {
    return this.bastion.run("services", {
      work: { playbook: "services" },
      vars: serviceVars(this.admitted.plan, this.network, "bastion"),
      files: this.files,
      unhashedFiles: this.addresses.apply((addresses) => whileNodesLeave(this.admitted, addresses)),
      after: [this.bastion.state],
      advice: `On the bastion, see: ${JOURNAL}`,
    });
  }

  /** Takes the nodes that have left out of the load balancer and the firewall. */
  balance(after: After): RemoteStep[] {
    const { plan } = this.admitted;
    if (!plan.services.balancer && !plan.services.firewall) return [];
    const names = [BALANCER_FILE, FIREWALL_FILE];
    const step = this.bastion.run("balancer", {
      work: { playbook: "balancer" },
      vars: serviceVars(plan, this.network, "bastion"),
      files: this.files.apply((files) => Object.fromEntries(names.map((name) => [name, files[name] ?? ""]))),
      after,
      advice: "On the bastion, see: journalctl -u haproxy -u firewalld",
    });
    return [step];
  }

  /** The same on the second bastion, which cannot see how far the install has got. */
  serveStandby(standby: Standby, step: "services" | "balancer", after: After): RemoteStep {
    const isLast = step === "balancer";
    return standby.run(step, {
      work: { playbook: "services" },
      vars: serviceVars(this.admitted.plan, this.network, STANDBY),
      files: this.assigned.apply((assigned) => serviceFiles(this.admitted, assigned, STANDBY)),
      unhashedVars: { bootstrapped: isLast || this.admitted.installed !== undefined },
      unhashedFiles: isLast ? {} : this.addresses.apply((addresses) => whileNodesLeave(this.admitted, addresses)),
      after,
      advice: `On the standby, see: ${JOURNAL}`,
    });
  }

  preflight(after: After): RemoteStep {
    // An alias has the addresses of the moment.
    const isAlias = (machine: string): boolean =>
      machine === LOAD_BALANCER && this.network.balancer?.internal.aliasZone !== undefined;
    const records = withoutBootstrap(this.admitted.plan).records.filter(({ machine }) => !isAlias(machine));
    const expected = this.addresses.apply((addresses) =>
      records.map(({ name, machine, reverse }) => ({ name, address: entryOf(addresses, machine), reverse })),
    );
    return preflight(this.bastion, this.admitted, expected, after);
  }

  /** Its result is the SHA-512 of bootstrap.ign. */
  makeIgnition(pulling: pulumi.Output<Pulling>, after: After): RemoteStep {
    const { plan, secrets, keys, atInstall } = this.admitted;
    const installConfig = pulumi
      .all([keys.deploy.publicKey, pulling])
      .apply(([key, { trustBundle, pullSecret }]) =>
        renderInstallConfig({ ...plan, trustBundle }, { ...secrets, pullSecret }, key),
      );
    const settings = pulumi.secret(installDigest(plan, secrets, atInstall));
    const manifests = Object.entries({ ...renderManifests(plan), ...this.admitted.manifests }).map(
      ([name, text]) => [`manifests/${name}`, pulumi.secret(text)] as const,
    );
    return this.bastion.run("bootstrap-ignition", {
      work: { playbook: "ignition" },
      vars: { ignition_wanted: { reinstall: plan.reinstall, version: plan.release.version, settings } },
      files: { "install-config.yaml": pulumi.secret(installConfig), ...Object.fromEntries(manifests) },
      after,
      advice: "Correct what the lines above name, and run pulumi up again. No node was touched.",
    });
  }

  awaitBootstrap(after: After): RemoteStep {
    const { plan, keys } = this.admitted;
    const masters = this.addresses.apply((addresses) => machinesOf(plan, "master").map(({ name }) => addresses[name]));
    return this.bastion.run("bootstrap-complete", {
      work: { program: "await_bootstrap" },
      vars: { reinstall: plan.reinstall, bootstrap: this.addressOf("bootstrap"), masters },
      files: { key: keys.deploy.privateKey },
      after,
      deadlineSeconds: plan.timeouts.bootstrap,
      graceSeconds: GATHER_SECONDS,
      silenceSeconds: INSTALLER_SILENCE_SECONDS,
      advice:
        "If it was only slow, run pulumi up to wait on. Otherwise correct the setting, and ask for new nodes with: " +
        `pulumi config set reinstall ${plan.reinstall + 1} && pulumi up`,
    });
  }

  retireBootstrap(after: After): RemoteStep {
    return this.bastion.run("bootstrap-retire", {
      work: { playbook: "retire" },
      vars: {
        ...serviceVars(this.admitted.plan, this.network, "bastion"),
        retire_address: this.addressOf("bootstrap"),
      },
      files: this.files.apply((files) => ({ ...files, key: this.admitted.keys.deploy.privateKey })),
      after,
      advice: "Stop the bootstrap machine in the cloud's console, and run pulumi up again.",
    });
  }

  /** On PowerVC alone. It runs again for each new machine, and waits until that can be managed. */
  runRmc(made: Machines, after: After): RemoteStep[] {
    const { plan } = this.admitted;
    const image = ownImagesOf(plan).rmc?.name;
    if (!image) return [];
    const step = this.bastion.run("rmc", {
      work: { program: "rmc" },
      vars: { daemon_set: RMC, machines: Object.values(made).map(({ id }) => id) },
      files: { "rmc.yaml": renderRmc(image) },
      after,
      graceSeconds: REPORT_SECONDS,
      silenceSeconds: plan.timeouts.step + REPORT_SECONDS,
      advice: `On the bastion, see: sudo oc -n ${RMC.namespace} describe pods`,
    });
    return [step];
  }

  /** None without NFS. */
  provideStorage(after: After): RemoteStep[] {
    const { plan } = this.admitted;
    const image = ownImagesOf(plan).provisioner?.name;
    if (!image) return [];
    const step = this.bastion.run("storage", {
      work: { program: "storage" },
      vars: { registry_claim: REGISTRY_CLAIM, provisioner: PROVISIONER },
      files: { "storage.yaml": this.addresses.apply((addresses) => renderStorage(plan, addresses, image)) },
      after,
      graceSeconds: REPORT_SECONDS,
      silenceSeconds: plan.timeouts.step + REPORT_SECONDS,
      advice: `On the bastion, see: sudo oc -n ${PROVISIONER.namespace} describe pods`,
    });
    return [step];
  }

  private addressOf(machine: string): pulumi.Output<string> {
    return this.addresses.apply((addresses) => entryOf(addresses, machine));
  }
}
