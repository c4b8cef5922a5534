import * as pulumi from "@pulumi/pulumi";
import { CLOUDS } from "../model/clouds";
import { BASTION_USER, PATHS, resourceName } from "../model/names";
import { bastionOf, type Plan } from "../model/plan";
import { renderAptConfig, renderCurlConfig } from "../model/render/proxy";
import { secretWords, type Secrets } from "../model/secrets";
import { childOptions, type ChildOptions, type Transforms } from "./children";
import type { Cloud, CloudMachine, CloudVolume } from "./clouds/cloud";
import { createMachine } from "./machine";
import type { Network } from "./network";
import { RemoteStep, type RemoteStepArgs, type StepHost } from "./remote-step";
import { sshAccess, waitForSsh } from "./ssh-access";
import type { SshKeys } from "./ssh-keys";

export interface BastionArgs {
  cloud: Cloud;
  plan: Plan;
  secrets: Secrets;
  network: Network;
  keys: SshKeys;
  /** The state volume is deleted before this is. */
  identity?: pulumi.Resource;
  /** The ID of a bastion that has all its steps behind it, so that an update need not wait for it. */
  upToDateId?: string;
  transform?: Transforms<"machine" | "stateVolume" | "attachment" | "command">;
}

export type BastionStep = Omit<RemoteStepArgs, "host" | "step" | "deadlineSeconds"> & { deadlineSeconds?: number };

const STATE_VOLUME_GB = 20;

/** The one machine with a public address. It runs every step, and keeps what must outlive it on a state volume. */
export class Bastion extends pulumi.ComponentResource {
  readonly machine: CloudMachine;
  /** Ansible is installed. */
  readonly prepared: RemoteStep;
  /** The state volume is mounted. */
  readonly state: RemoteStep;
  readonly access: RemoteStep;
  private readonly host: StepHost;
  private readonly child: ChildOptions<"machine" | "stateVolume" | "attachment">;

  constructor(
    name: string,
    private readonly args: BastionArgs,
    opts?: pulumi.ComponentResourceOptions,
  ) {
    super("shiftyard:index:Bastion", name, {}, opts);
    this.child = childOptions(this, args.transform);
    this.machine = this.boot();
    this.host = this.connect();
    this.prepared = this.prepare();
    this.access = this.grantAccess();
    this.state = this.mountState();
    this.registerOutputs();
  }

  run(step: string, args: BastionStep, parent: pulumi.Resource = this): RemoteStep {
    const { plan, transform } = this.args;
    const defaults = { host: this.host, step, deadlineSeconds: plan.timeouts.step, transform };
    return new RemoteStep(resourceName(plan, step), { ...defaults, ...args }, { parent });
  }

  /** Attaches a volume, and returns the variables with which the `volume` role mounts it. */
  attach(
    name: string,
    { volume, slot, path, sizeGb }: { volume: CloudVolume; slot: number; path: string; sizeGb: pulumi.Input<number> },
    child: ChildOptions<"attachment">,
  ): pulumi.Inputs {
    const spec = { volume, machine: this.machine, slot };
    const attachment = this.args.cloud.attachment(name, spec, child("attachment", { deleteBeforeReplace: true }));
    // With the attachment's ID among its variables, the step comes after it, and runs again after a new one.
    return {
      volume_attachment: attachment.id,
      volume_paths: volume.devicePaths,
      volume_mount: path,
      volume_gb: sizeGb,
    };
  }

  private boot(): CloudMachine {
    const { cloud, plan, keys } = this.args;
    const firstBoot = pulumi.output({
      hostKey: keys.host,
      deployKey: keys.deploy.publicKey,
      authorizedKeys: plan.ssh.authorizedKeys,
    });
    const spec = { machine: bastionOf(plan), image: cloud.bastionImage, boot: { firstBoot }, generation: 0 };
    return createMachine(this.args, spec, this.child);
  }

  private connect(): StepHost {
    const { plan, secrets, network, keys, upToDateId } = this.args;
    const { id } = this.machine;
    const access = pulumi.all([id, sshAccess(plan, secrets, keys, network.publicAddress)]).apply(async ([now, way]) => {
      if (!pulumi.runtime.isDryRun() && now !== upToDateId) await waitForSsh(way, plan.timeouts.ssh, plan);
      return way;
    });
    return { name: bastionOf(plan).hostname, id, access, secretWords: secretWords(secrets) };
  }

  private prepare(): RemoteStep {
    const { plan, secrets } = this.args;
    return this.run("prepare", {
      work: { program: "prepare" },
      files: pulumi.secret({
        "apt.conf": renderAptConfig(plan, secrets),
        "curl-http": renderCurlConfig(plan, secrets, "http"),
        "curl-https": renderCurlConfig(plan, secrets, "https"),
        "trust-bundle.pem": plan.trustBundle ?? "",
      }),
      advice: "The bastion must reach Debian's package mirrors. Check proxy, trustBundle and the subnet's route out.",
    });
  }

  private grantAccess(): RemoteStep {
    const { plan, keys } = this.args;
    const lines = keys.deploy.publicKey.apply((own) => [own, ...plan.ssh.authorizedKeys, ""].join("\n"));
    return this.run("access", {
      work: { playbook: "access" },
      vars: { access_user: BASTION_USER },
      files: { authorized_keys: lines },
      after: [this.prepared],
      advice: "Check that the bastion's root disk is not full.",
    });
  }

  private mountState(): RemoteStep {
    const { cloud, plan, identity } = this.args;
    const name = resourceName(plan, "state");
    const spec = { zone: cloud.bastionZone, type: CLOUDS[plan.cloud].defaultVolumeType, sizeGb: STATE_VOLUME_GB };
    const guards = { ignoreChanges: cloud.createOnly.volume, dependsOn: identity };
    const volume = cloud.volume(name, spec, this.child("stateVolume", guards));
    return this.run("state", {
      work: { playbook: "state" },
      vars: this.attach(name, { volume, slot: 0, path: PATHS.state, sizeGb: STATE_VOLUME_GB }, this.child),
      after: [this.prepared],
      advice: `Check in the cloud's console that the volume ${name} is attached to the bastion.`,
    });
  }
}
