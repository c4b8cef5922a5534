import * as pulumi from "@pulumi/pulumi";
import type { Installation } from "../model/changes";
import { BASTION_USER, PATHS, resourceName, STATE_VOLUME_GB } from "../model/names";
import { bastionOf, entryOf, type Plan } from "../model/plan";
import { redHatProxySettings, renderAptConfig, renderCurlConfig } from "../model/render/proxy";
import { secretWords, type Secrets } from "../model/secrets";
import { childOptions, type ChildOptions, type Transforms } from "./children";
import type { Cloud, CloudMachine, CloudVolume, PoolChild } from "./clouds/cloud";
import { localProgram, type LocalProgramArgs } from "./local-program";
import { createMachine } from "./machine";
import type { Network } from "./network";
import { RemoteStep, type RemoteStepArgs, type StepHost } from "./remote-step";
import { sshAccess, waitForSsh } from "./ssh-access";
import type { SshKeys } from "./ssh-keys";

type BastionChild = "machine" | "stateVolume" | "attachment" | "command" | "subscription" | PoolChild;

export interface BastionArgs {
  cloud: Cloud;
  plan: Plan;
  secrets: Secrets;
  network: Network;
  keys: SshKeys;
  /** The state volume is deleted before this is. */
  identity?: pulumi.Resource;
  /** The volumes that it will mount. It is deleted before they are, so they need no detaching. */
  volumes?: CloudVolume[];
  /** Set once the state volume holds an installed cluster. */
  installed?: Installation;
  /** The ID of a bastion that has all its steps behind it, so that an update need not wait for it. */
  upToDateId?: string;
  transform?: Transforms<BastionChild>;
}

export type BastionStep = Omit<RemoteStepArgs, "host" | "step" | "deadlineSeconds"> & { deadlineSeconds?: number };

export interface Mount {
  volume: CloudVolume;
  /** Counts the bastion's volumes, from 0. */
  slot: number;
  path: string;
  sizeGb: number;
  /** Without a file system, a new volume is formatted, an adopted one only if it starts with zeros, a used one never. */
  history: "new" | "adopted" | "used";
}

/** The one machine with a public address. It runs every step, and keeps what must outlive it on a state volume. */
export class Bastion extends pulumi.ComponentResource {
  readonly machine: CloudMachine;
  /** The packages are installed. */
  readonly prepared: RemoteStep;
  /** The state volume is mounted. */
  readonly state: RemoteStep;
  readonly access: RemoteStep;
  private readonly host: StepHost;
  private readonly child: ChildOptions<BastionChild>;

  constructor(
    name: string,
    private readonly args: BastionArgs,
    opts?: pulumi.ComponentResourceOptions,
  ) {
    super("shiftyard:index:Bastion", name, {}, opts);
    this.child = childOptions(this, args.transform);
    const volume = this.createStateVolume();
    this.machine = this.boot([volume, ...(args.volumes ?? [])]);
    this.host = this.connect();
    this.prepared = this.prepare();
    this.access = this.grantAccess();
    const history = args.installed ? "used" : "new";
    this.state = this.mount("state", { volume, slot: 0, path: PATHS.state, sizeGb: STATE_VOLUME_GB, history });
    this.registerOutputs();
  }

  run(step: string, args: BastionStep, parent: pulumi.Resource = this): RemoteStep {
    const { plan, transform } = this.args;
    const defaults = { host: this.host, step, deadlineSeconds: plan.timeouts.step, transform };
    return new RemoteStep(resourceName(plan, step), { ...defaults, ...args }, { parent });
  }

  /** Attaches a volume, and runs the playbook `step`, which starts with the `volume` role. */
  mount(
    step: string,
    { volume, slot, path, sizeGb, history }: Mount,
    vars: pulumi.Inputs = {},
    child: ChildOptions<"attachment"> = this.child,
    parent: pulumi.Resource = this,
  ): RemoteStep {
    const { cloud, plan } = this.args;
    const name = resourceName(plan, step);
    const guards = { deleteBeforeReplace: true, dependsOn: cloud.attachesThroughGuest ? [this.prepared] : [] };
    const attachment = cloud.attachment(name, { volume, machine: this.machine, slot }, child("attachment", guards));
    // With the attachment's ID among its variables, the step comes after it, and runs again after a new one.
    const own = {
      volume_attachment: attachment.id,
      volume_paths: volume.devicePaths,
      volume_mount: path,
      volume_gb: sizeGb,
    };
    return this.run(
      step,
      {
        work: { playbook: step },
        vars: { ...vars, ...own },
        after: [this.prepared, volume.resource],
        hints: { volume_history: history },
        mountsVolume: true,
        advice: `Check in the cloud's console that the volume ${name} is attached to the bastion, for ${path}.`,
      },
      parent,
    );
  }

  private createStateVolume(): CloudVolume {
    const { cloud, plan, identity } = this.args;
    const spec = { zone: cloud.volumeZone(bastionOf(plan)), type: plan.defaultVolumeType, sizeGb: STATE_VOLUME_GB };
    const guards = { ignoreChanges: cloud.createOnly.volume, dependsOn: identity };
    return cloud.volume(resourceName(plan, "state"), spec, this.child("stateVolume", guards));
  }

  private boot(volumes: CloudVolume[]): CloudMachine {
    const { cloud, plan, keys } = this.args;
    const firstBoot = pulumi.output({
      hostKey: keys.host,
      deployKey: keys.deploy.publicKey,
      authorizedKeys: plan.ssh.authorizedKeys,
    });
    const spec = { machine: bastionOf(plan), image: cloud.bastionImage, boot: { firstBoot }, generation: 0 };
    const make = cloud.pool(resourceName(plan, "bastion"), spec.machine, this.child);
    return createMachine(
      this.args,
      make,
      spec,
      this.child,
      volumes.map(({ resource }) => resource),
    );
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
    const { plan, secrets, network } = this.args;
    const { inside, servers } = plan.dns;
    return this.run("prepare", {
      work: { program: "prepare" },
      vars: {
        services: plan.services,
        mtu: plan.network.mtu ?? null,
        address: entryOf(network.addresses, "bastion"),
        resolvers: inside === "cloud" ? null : [...servers, ...plan.network.resolvers],
      },
      files: pulumi.secret({
        "apt.conf": renderAptConfig(plan, secrets),
        "curl-http": renderCurlConfig(plan, secrets, "http"),
        "curl-https": renderCurlConfig(plan, secrets, "https"),
        "redhat.json": JSON.stringify({ ...redHatProxySettings(plan, secrets), subscription: secrets.subscription }),
        "trust-bundle.pem": plan.trustBundle ?? "",
      }),
      after: secrets.subscription ? [this.releaseSubscription()] : [],
      advice: "The bastion must reach its package mirrors. Check its resolvers, proxy, trustBundle and the route out.",
    });
  }

  /** It comes before the registration, so that an old bastion's release cannot hit the new one. */
  private releaseSubscription(): pulumi.Resource {
    const { plan, secrets, keys, network } = this.args;
    const job = {
      access: sshAccess(plan, secrets, keys, network.publicAddress),
      command: "sudo -n subscription-manager unregister",
      otherwise: "If it was registered, remove it from your Red Hat account by hand.",
    };
    const args = { program: "on-bastion", job, creates: false, triggers: [this.machine.id] } satisfies LocalProgramArgs;
    return localProgram(
      resourceName(plan, "subscription"),
      args,
      this.child("subscription", { dependsOn: network.ready }),
    );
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
}
