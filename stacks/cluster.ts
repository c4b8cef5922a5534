import * as pulumi from "@pulumi/pulumi";
import type { Inputs } from "../components/outputs";
import { hideRecords } from "../model/state/records";
import { buildFromInputs } from "./inputs";
import type { Built, ClusterOutputs, ClusterParts, StackOutputs } from "./output-types";
import type { ClusterTransforms } from "./scope";
import type { Settings } from "./settings";

export interface OpenShiftClusterArgs {
  /** The keys of a stack file, without their namespace. Any value may be an Output. `name` defaults to the component's. */
  settings: Inputs<Omit<Settings, "name"> & Partial<Pick<Settings, "name">>>;
  transform?: ClusterTransforms;
}

type Out<Key extends keyof ClusterOutputs> = pulumi.Output<ClusterOutputs[Key]>;

/**
 * A cluster of OpenShift or OKD, with every guard that a stack file has.
 *
 * @example
 * const cluster = new OpenShiftCluster("prod", {
 *   settings: { cloud: "aws", baseDomain: "example.com", version: "4.21.0-okd-scos.9", adminCidrs: ["198.51.100.0/24"] },
 * });
 * export const { kubeconfig } = cluster;
 */
export class OpenShiftCluster extends pulumi.ComponentResource<Built | undefined> {
  readonly apiUrl: Out<"apiUrl"> = this.output("apiUrl");
  readonly consoleUrl: Out<"consoleUrl"> = this.output("consoleUrl");
  /** The administrator's kubeconfig. It is a secret, and whatever takes it is deleted before the cluster is. */
  readonly kubeconfig: Out<"kubeconfig"> = this.output("kubeconfig");
  /** The password of `kubeadmin`, until that user is removed, or on 3.11 of `admin`. It is a secret. */
  readonly adminPassword: Out<"adminPassword"> = this.output("adminPassword");
  /** Where the bastion is reached. The address survives a rebuild. */
  readonly bastionAddress: Out<"bastionAddress"> = this.output("bastionAddress");
  /** With the cloud's load balancer or two bastions, where people reach the cluster. On AWS it is a name. */
  readonly loadBalancerAddress: Out<"loadBalancerAddress"> = this.output("loadBalancerAddress");
  /** With `mirror.onBastion`, the registry's address, logins and CA certificate. It is a secret. */
  readonly registry: Out<"registry"> = this.output("registry");
  /** The command that logs in to the bastion. */
  readonly sshCommand: Out<"sshCommand"> = this.output("sshCommand");
  /** The bastion's line for `known_hosts`. */
  readonly knownHosts: Out<"knownHosts"> = this.output("knownHosts");
  /** The cluster's own key, for the bastion and the nodes. It is a secret. */
  readonly sshPrivateKey: Out<"sshPrivateKey"> = this.output("sshPrivateKey");
  /** Lines for `/etc/hosts`, for a cluster without public records. */
  readonly hostsEntries: Out<"hostsEntries"> = this.output("hostsEntries");
  /** The records that you must publish yourself. */
  readonly dnsRecords: Out<"dnsRecords"> = this.output("dnsRecords");
  readonly machines: Out<"machines"> = this.output("machines");
  /** Note these two IDs before a destroy, which keeps the volumes. */
  readonly nfsVolumeId: Out<"nfsVolumeId"> = this.output("nfsVolumeId");
  readonly backupVolumeId: Out<"backupVolumeId"> = this.output("backupVolumeId");
  /** With `cloudIntegration`, the name of the image registry's bucket. */
  readonly registryBucket: Out<"registryBucket"> = this.output("registryBucket");
  /** Where the cloud has no object store, the ID of its volume. */
  readonly registryVolumeId: Out<"registryVolumeId"> = this.output("registryVolumeId");
  /** With off-site backups, the URL of their place in the bucket, and the private key that opens them. */
  readonly backupBucket: Out<"backupBucket"> = this.output("backupBucket");
  readonly backupKey: Out<"backupKey"> = this.output("backupKey");
  /** The data volumes whose machines have gone. */
  readonly keptVolumes: Out<"keptVolumes"> = this.output("keptVolumes");
  /** With `ssh.jumpHost`, how to log in there. It is a secret. */
  readonly jumpHost: Out<"jumpHost"> = this.output("jumpHost");
  /** A nested stack's guest, as its host sees it. */
  readonly guestAddress: Out<"guestAddress"> = this.output("guestAddress");
  /** The command that starts a nested stack's host, or a bastion that powers off. */
  readonly startCommand: Out<"startCommand"> = this.output("startCommand");
  /** On 3.11, `apiUrl` by its usual name. */
  readonly masterUrl: Out<"masterUrl"> = this.output("masterUrl");
  /** The console's URL and the next commands, as lines for a person. */
  readonly whatNext: Out<"whatNext"> = this.output("whatNext");
  /** A copy of what the cluster remembers. It need not be exported. */
  readonly state: Out<"state"> = this.output("state");

  // Pulumi writes every ordinary property of an exported resource to its state, and the settings may hold secrets.
  readonly #args: OpenShiftClusterArgs;
  readonly #name: string;

  constructor(name: string, args: OpenShiftClusterArgs, opts?: pulumi.ComponentResourceOptions) {
    // The list is empty, and brings with it the resources that the settings come from.
    const dependsOn = pulumi.output([args.settings as unknown]).apply((): pulumi.Resource[] => []);
    super("shiftyard:index:OpenShiftCluster", name, {}, pulumi.mergeOptions(opts, { dependsOn }));
    this.#name = name;
    this.#args = args;
  }

  /** The components that the cluster is made of. */
  get parts(): pulumi.Output<ClusterParts> {
    return this.pick(({ parts }) => parts);
  }

  /** Every output. A program that returns them can use `shiftyard status`, `ssh`, `logs` and the like. */
  async outputs(): Promise<Partial<StackOutputs>> {
    return hideRecords((await this.getData())?.outputs ?? {});
  }

  protected override async initialize(): Promise<Built | undefined> {
    // The SDK calls this method from its own constructor, before `name` and `args` are set.
    await Promise.resolve();
    const built = await buildFromInputs(this, this.#name, this.#args.settings, this.#args.transform);
    this.registerOutputs(built && hideRecords(built.outputs));
    return built;
  }

  private output<Key extends keyof ClusterOutputs>(key: Key): Out<Key> {
    return this.pick(({ outputs }) => outputs[key]);
  }

  /** The value depends on the whole cluster, and is unknown in a preview that cannot plan it yet. */
  private pick<T>(choose: (built: Built) => unknown): pulumi.Output<T> {
    const value = this.getData().then((built) => (built ? choose(built) : (pulumi.unknown as unknown)));
    return pulumi.all([this.urn, value]).apply(([, known]) => known as T);
  }
}
