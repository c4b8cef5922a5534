// The outputs that every stack has.
import * as pulumi from "@pulumi/pulumi";
import type { SshKeys } from "../components";
import type { Cloud } from "../components/clouds/cloud";
import { apiUrl, consoleUrl, sshCommand } from "../model/outputs";
import { entryOf, type Plan } from "../model/plan";
import type { Secrets } from "../model/secrets";
import type { Built, Finished } from "./finish";
import type { Known, StateStore } from "./state";

export interface Identified {
  cloud: Cloud;
  plan: Plan;
  secrets: Secrets;
  keys: SshKeys;
  store: StateStore;
  known: Known;
  /** Empty in a preview that would make a new cluster. */
  identityId: string;
  /** A part of that, for the names of volumes that may outlive the stack. */
  serial: pulumi.Output<string>;
  /** The digest of the bastion's work under this config. */
  work: string;
  /** The ID of the bastion, if it has already done that work. */
  upToDateId?: string;
}

export function commonOutputs(stack: Identified, built: Built, { state, credentials }: Finished): object {
  const { plan, secrets, keys } = stack;
  const { publicAddress, ports } = built.network;
  const { jumpHost } = plan.ssh;
  const { capacities } = stack.cloud;
  return {
    apiUrl: apiUrl(plan),
    consoleUrl: consoleUrl(plan),
    bastionAddress: publicAddress,
    sshCommand: publicAddress.apply((value) => sshCommand(plan, value)),
    knownHosts: pulumi.interpolate`${publicAddress} ${keys.host.publicKey}`,
    machines: plan.machines.map(({ name, role }) => {
      const port = entryOf(ports, name);
      const { zone, id, size } = entryOf(built.machines, name);
      return { name, role, address: port.address, publicAddress: port.publicAddress, zone, id, size };
    }),
    kubeconfig: credentials.kubeconfig,
    // On 3.11 the stack makes the password, if there is one.
    ...(plan.release.major > 3 && { adminPassword: credentials.password }),
    sshPrivateKey: keys.deploy.privateKey,
    ...(jumpHost && { jumpHost: pulumi.secret({ ...jumpHost, privateKey: secrets.jumpHostKey }) }),
    ...(built.nfsVolumeId && { nfsVolumeId: built.nfsVolumeId }),
    ...(built.dataVolumes && { keptVolumes: built.dataVolumes.kept }),
    ...(capacities && { sizeRecord: capacities }),
    state,
  };
}
