import * as pulumi from "@pulumi/pulumi";
import type { DnsRecords, Network, NfsVolume, RemoteStep } from "../components";
import type { CloudMachine } from "../components/clouds/cloud";
import { installationOf, poolVolumesOf, type Installation } from "../model/changes";
import { apiUrl, consoleUrl, hostsEntries, sshCommand } from "../model/outputs";
import { entryOf } from "../model/plan";
import type { Admitted } from "./admit";
import type { BastionRecord } from "./record";

interface Built {
  network: Network;
  dns: DnsRecords;
  nfs: NfsVolume;
  /** By name. */
  machines: Record<string, CloudMachine>;
  /** Absent if an earlier update retired the bootstrap node. */
  retired?: RemoteStep;
  credentials: RemoteStep;
  /** When these have run, the bastion has no work left. */
  finished: RemoteStep[];
}

export function outputsOf(admitted: Admitted, built: Built): object {
  const { plan, keys, identityId } = admitted;
  const { publicAddress, frontAddress } = built.network;
  const login = pulumi.jsonParse(built.credentials.result) as pulumi.Output<{ kubeconfig: string; password: string }>;
  return {
    apiUrl: apiUrl(plan),
    consoleUrl: consoleUrl(plan),
    bastionAddress: publicAddress,
    sshCommand: publicAddress.apply((value) => sshCommand(plan, value)),
    knownHosts: pulumi.interpolate`${publicAddress} ${keys.host.publicKey}`,
    hostsEntries: frontAddress.apply((value) => hostsEntries(plan, value)),
    dnsRecords: built.dns.unpublished.map(({ name, address }) => ({ name, type: "A", address })),
    machines: machines(admitted, built),
    nfsVolumeId: built.nfs.id,
    kubeconfig: pulumi.secret(login.kubeconfig),
    adminPassword: pulumi.secret(login.password),
    sshPrivateKey: keys.deploy.privateKey,
    installation: admitted.installed ?? installation(admitted, built),
    bastionRecord: bastionRecord(admitted, built),
    volumeRecord: { identity: identityId, ...poolVolumesOf(plan) },
  };
}

function machines({ plan }: Admitted, { network, machines: made }: Built): object[] {
  return plan.machines.map(({ name, role }) => {
    const [{ address, publicAddress }, { zone, id }] = [entryOf(network.ports, name), entryOf(made, name)];
    return { name, role, address, publicAddress, zone, id };
  });
}

function installation(
  { plan, secrets, identityId }: Admitted,
  { network, retired }: Built,
): pulumi.Output<Installation> {
  return pulumi.all([network.wiring, network.frontAddress, retired?.result]).apply(([wiring, frontAddress]) => ({
    identity: identityId,
    ...installationOf(plan, secrets),
    bootstrapAddress: entryOf(wiring.addresses, "bootstrap"),
    bootstrapMac: wiring.macs.bootstrap,
    frontAddress,
  }));
}

function bastionRecord({ plan, work, identityId }: Admitted, built: Built): pulumi.Output<BastionRecord> {
  const done = pulumi.unsecret(pulumi.all(built.finished.map(({ result }) => result)).apply(() => true));
  return pulumi
    .all([entryOf(built.machines, "bastion").id, built.network.publicAddress, done])
    .apply(([id, address]) => ({ identity: identityId, id, address, adminCidrs: plan.adminCidrs, work }));
}
