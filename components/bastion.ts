import * as pulumi from "@pulumi/pulumi";
import { PATHS, resourceName, STATE_VOLUME_GB } from "../model/names";
import { internalApiUrl } from "../model/outputs";
import { bastionOf } from "../model/plan";
import type { Recovery } from "../model/state/recovery";
import { childOptions, type ChildOptions, type Transforms } from "./children";
import type { CloudMachine, CloudVolume } from "./clouds/cloud";
import type { CloudAccount } from "./clouds/storage";
import { Host, type HostArgs, type HostChild, type HostStep, type RunsSteps } from "./host";
import { onDestroyOptions } from "./on-destroy";
import { awaitOutput } from "./outputs";
import { prepare } from "./prepare";
import type { RemoteStep } from "./remote-step";

type BastionChild = HostChild | "stateVolume" | "attachment" | "subscription";

export interface BastionArgs extends Omit<HostArgs, "account"> {
  /** Whether it gets an identity towards the cloud, where the cloud has such. */
  hasAccount?: boolean;
  /** The machine is deleted before this is. */
  identity?: pulumi.Resource;
  /** Keeps the name of a kept state volume apart from the next stack's. */
  serial?: pulumi.Input<string>;
  /** The volumes that it will mount. It is deleted before they are, so they need no detaching. */
  volumes?: CloudVolume[];
  /** Set once the state volume holds an installed cluster. */
  installed?: object;
  /** For the case that the cloud has lost that volume. */
  recovery?: Recovery;
  transform?: Transforms<BastionChild>;
}

export interface Mount {
  volume: CloudVolume;
  /** Counts the bastion's volumes, from 0. */
  slot: number;
  path: string;
  sizeGb: number;
  /** Without a file system, a new volume is formatted, an adopted one only if it starts with zeros, a used one never. */
  history: pulumi.Input<"new" | "adopted" | "used">;
}

/** The way in to the cluster. It runs the steps, and keeps what must outlive it on a state volume. */
export class Bastion extends pulumi.ComponentResource implements RunsSteps {
  readonly machine: CloudMachine;
  /** It may do nothing until a permission is given to it. */
  readonly account?: CloudAccount;
  readonly prepared: RemoteStep;
  /** The state volume is mounted. */
  readonly state: RemoteStep;
  readonly stateVolume: CloudVolume;
  readonly access: RemoteStep;
  readonly host: Host;
  /** Pulumi writes every ordinary property of an exported resource to its state, and these hold secrets. */
  readonly #args: BastionArgs;
  private readonly child: ChildOptions<BastionChild>;

  constructor(name: string, args: BastionArgs, opts?: pulumi.ComponentResourceOptions) {
    // A terminal shows only the last rows of an install's tree. Waiting for a key puts the steps below all the rest.
    const last = args.isInstalling ? { dependsOn: awaitOutput(args.keys.host.publicKey).then(() => []) } : {};
    super("shiftyard:index:Bastion", name, {}, pulumi.mergeOptions(opts, last));
    this.#args = args;
    this.child = childOptions(this, args.transform);
    this.stateVolume = this.createStateVolume();
    const disks = [this.stateVolume, ...(args.volumes ?? [])].map(({ resource }) => resource);
    const { cloud, plan, hasAccount, serial = plan.name } = args;
    this.account = hasAccount ? cloud.account?.(resourceName(plan, "bastion"), serial, this.child) : undefined;
    this.host = new Host(this, { ...args, account: this.account }, args.identity ? [...disks, args.identity] : disks);
    this.machine = this.host.machine;
    this.prepared = prepare(this.host, args, this.child);
    this.access = this.host.grantAccess(this.prepared);
    this.state = this.mountState();
    // The commands read this while the stack's outputs are missing or behind.
    this.registerOutputs({ access: pulumi.secret(this.host.access()) });
  }

  /** The step comes after the state volume is mounted, and runs again on a new one. */
  run(step: string, args: HostStep, parent?: pulumi.Resource): RemoteStep {
    const after = [this.state, args.after];
    const rerunOn = { ...args.rerunOn, volume: this.stateVolume.uid };
    const unhashedVars = { ...args.unhashedVars, api_server: internalApiUrl(this.#args.plan) };
    return this.host.run(step, { ...args, after, rerunOn, unhashedVars }, parent);
  }

  /** Attaches a volume, and runs the playbook `step`, which starts with the `volume` role. */
  mount(
    step: string,
    mount: Mount,
    vars: pulumi.Inputs = {},
    child: ChildOptions<"attachment"> = this.child,
    parent: pulumi.Resource = this,
  ): RemoteStep {
    return this.run(step, this.mountStep(step, mount, vars, child), parent);
  }

  private mountState(): RemoteStep {
    const { installed, recovery = {}, keys } = this.#args;
    const volume = this.stateVolume;
    const isReplaced = volume.uid.apply((uid) => uid !== (recovery.volume ?? uid));
    const history = isReplaced.apply((replaced) => (installed && !replaced ? "used" : "new"));
    const mount = { volume, slot: 0, path: PATHS.state, sizeGb: STATE_VOLUME_GB, history };
    const step = this.mountStep("state", mount, { state_owner: keys.deploy.publicKey }, this.child);
    return this.host.run("state", {
      ...step,
      // The later steps are given a new key before the nodes have it, and need the old one to fall back on.
      after: [step.after, keys.retiring.length > 0 ? this.access : undefined],
      unhashedVars: { ...step.unhashedVars, state_installed: installed !== undefined },
      unhashedFiles: pulumi.secret({ "recovery.json": JSON.stringify(recovery.files ?? null) }),
      replacesMount: isReplaced.apply((replaced) => (replaced ? PATHS.state : "")),
    });
  }

  private mountStep(step: string, mount: Mount, vars: pulumi.Inputs, child: ChildOptions<"attachment">): HostStep {
    const { cloud, plan } = this.#args;
    const { volume, slot, path } = mount;
    const name = resourceName(plan, step);
    const guards = { deleteBeforeReplace: true, dependsOn: cloud.attachesThroughGuest ? [this.prepared] : [] };
    const attachment = cloud.attachment(name, { volume, machine: this.machine, slot }, child("attachment", guards));
    return {
      work: { playbook: step },
      vars: { ...vars, volume_paths: volume.devicePaths, volume_mount: path, volume_gb: mount.sizeGb },
      rerunOn: { attachment: attachment.id, disk: volume.uid },
      // The size is known once a growth is confirmed.
      after: [this.prepared, awaitOutput(volume.sizeGb).then(() => volume.resource)],
      unhashedVars: { volume_history: mount.history },
      mountsVolume: true,
      advice: `Check in the cloud's console that the volume ${name} is attached to the bastion, for ${path}.`,
    };
  }

  private createStateVolume(): CloudVolume {
    const { cloud, plan, serial } = this.#args;
    const zone = cloud.volumeZone(bastionOf(plan));
    const spec = { zone, type: plan.defaultVolumeType, sizeGb: STATE_VOLUME_GB, serial };
    const guards = { ignoreChanges: cloud.createOnly.volume, ...onDestroyOptions(plan.onDestroy.backup) };
    return cloud.volume(resourceName(plan, "state"), spec, this.child("stateVolume", guards));
  }
}
