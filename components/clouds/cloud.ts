// What a cloud's folder supplies. The lifecycle rules are the components' own, and the same on every cloud.
import type * as pulumi from "@pulumi/pulumi";
import type { VolumeFacts } from "../../model/changes";
import type { Machine, Plan } from "../../model/plan";
import type { FirstBoot } from "../../model/render/cloud-init";
import type { ChildOptions } from "../children";

export type NetworkChild =
  | "network"
  | "subnet"
  | "gateway"
  | "nat"
  | "routeTable"
  | "route"
  | "routeTableAssociation"
  | "securityGroup"
  | "firewallRule"
  | "port"
  | "publicAddress";

export type DnsChild = "zone" | "record";

/** An address that is held for a machine and outlives it: an AWS interface, an OpenStack port, a GCP address. */
export interface Port {
  id: pulumi.Output<string>;
  address: pulumi.Input<string>;
}

export interface CloudNetwork {
  id: pulumi.Input<string>;
  /** By machine name. */
  ports: Record<string, Port>;
  /** Where the bastion is reached. It outlives the bastion. */
  publicAddress: pulumi.Output<string>;
  /** The routes and firewall rules that a machine needs from its first boot on. */
  ready: pulumi.CustomResource[];
}

export interface MachineSpec {
  machine: Machine;
  port: Port;
  image: pulumi.Input<string>;
  /** The cloud picks the channel: user data, a config drive or a startup script. */
  boot: { ignition: pulumi.Input<string> } | { firstBoot: pulumi.Output<FirstBoot> };
  /** It goes into the input that `generationInput` names. */
  generation: number;
}

export interface CloudMachine {
  resource: pulumi.CustomResource;
  /** Differs after a rebuild, which a resource ID made from a name would not. */
  id: pulumi.Output<string>;
  size: pulumi.Output<string>;
}

export interface CloudVolume {
  resource: pulumi.CustomResource;
  /** The paths under which a guest may find this volume and no other. */
  devicePaths: pulumi.Output<string[]>;
}

export interface AttachmentSpec {
  volume: CloudVolume;
  machine: CloudMachine;
  /** Counts the machine's data volumes, from 0. */
  slot: number;
}

/** A cloud, opened for one plan. Opening it looks up what the plan refers to, and refuses what does not fit. */
export interface Cloud {
  /** The names behind the plan's zone indexes. */
  zones: string[];
  bastionZone: string;
  bastionImage: string;

  /** Top-level inputs whose change would replace, wipe or restart the resource. */
  createOnly: { machine: string[]; volume: string[] };
  /** The inputs of a volume that can change in place. An import needs them to match, so it ignores them. */
  volumeUpdatable: string[];
  /** The path of a machine's input that has no effect, and that `createOnly` does not cover. */
  generationInput: string;

  network(plan: Plan, child: ChildOptions<NetworkChild>): CloudNetwork;
  /** Publishes the plan's records so that the machines' resolver answers them. */
  dns(plan: Plan, network: CloudNetwork, child: ChildOptions<DnsChild>): pulumi.Resource[];
  /** Picks or uploads the image, given one architecture's part of the installer's CoreOS stream. */
  coreosImage(stream: pulumi.Output<unknown>): pulumi.Output<string>;
  machine(name: string, spec: MachineSpec, opts: pulumi.CustomResourceOptions): CloudMachine;
  volume(name: string, spec: VolumeFacts, opts: pulumi.CustomResourceOptions): CloudVolume;
  findVolume(id: string): Promise<VolumeFacts | undefined>;
  attachment(name: string, spec: AttachmentSpec, opts: pulumi.CustomResourceOptions): pulumi.CustomResource;
}
