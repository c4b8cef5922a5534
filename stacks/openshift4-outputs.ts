import * as pulumi from "@pulumi/pulumi";
import type { Bastion, Network, NfsVolume, NodePool, RemoteStep } from "../components";
import { installationOf, type Installation } from "../model/changes";
import { apiUrl, consoleUrl, hostsEntries, sshCommand } from "../model/outputs";
import { entryOf } from "../model/plan";
import type { Admitted } from "./admit";
import type { BastionRecord } from "./record";

interface Built {
  network: Network;
  bastion: Bastion;
  nfs: NfsVolume;
  pools: NodePool[];
  /** Absent if an earlier update retired the bootstrap node. */
  retired?: RemoteStep;
  credentials: RemoteStep;
  /** When these have run, the bastion has no work left. */
  finished: RemoteStep[];
}

export function outputsOf(admitted: Admitted, built: Built): object {
  const { plan, keys } = admitted;
  const address = built.network.publicAddress;
  const login = pulumi.jsonParse(built.credentials.result) as pulumi.Output<{ kubeconfig: string; password: string }>;
  return {
    apiUrl: apiUrl(plan),
    consoleUrl: consoleUrl(plan),
    bastionAddress: address,
    sshCommand: address.apply((value) => sshCommand(plan, value)),
    knownHosts: pulumi.interpolate`${address} ${keys.host.publicKey}`,
    hostsEntries: address.apply((value) => hostsEntries(plan, value)),
    machines: machines(admitted, built),
    nfsVolumeId: built.nfs.id,
    kubeconfig: pulumi.secret(login.kubeconfig),
    adminPassword: pulumi.secret(login.password),
    sshPrivateKey: keys.deploy.privateKey,
    installation: admitted.installed ?? installation(admitted, built),
    bastionRecord: bastionRecord(admitted, built),
  };
}

function machines({ plan, cloud }: Admitted, { network, bastion, pools }: Built): object[] {
  const made = Object.fromEntries([
    ["bastion", bastion.machine] as const,
    ...pools.flatMap((pool) => Object.entries(pool.machines)),
  ]);
  return plan.machines.map(({ name, role, zone }) => ({
    name,
    role,
    address: entryOf(network.ports, name).address,
    zone: role === "bastion" ? cloud.bastionZone : cloud.zones[zone],
    id: entryOf(made, name).id,
  }));
}

function installation(
  { plan, secrets, identityId }: Admitted,
  { network, retired }: Built,
): pulumi.Output<Installation> {
  return pulumi.all([entryOf(network.ports, "bootstrap").address, retired?.result]).apply(([bootstrapAddress]) => ({
    identity: identityId,
    ...installationOf(plan, secrets),
    bootstrapAddress,
  }));
}

function bastionRecord({ plan, work, identityId }: Admitted, built: Built): pulumi.Output<BastionRecord> {
  const done = pulumi.unsecret(pulumi.all(built.finished.map(({ result }) => result)).apply(() => true));
  return pulumi
    .all([built.bastion.machine.id, built.network.publicAddress, done])
    .apply(([id, address]) => ({ identity: identityId, id, address, adminCidrs: plan.adminCidrs, work }));
}
