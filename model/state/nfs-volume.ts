// Which edits an existing cluster can take.
import { antiAffinityOf, hasFloatingIp } from "../clouds/openstack/options";
import { machinesOf, type Plan } from "../plan";
import { problem, warning, type Problem } from "../problems";
import type { Installation } from "./schema";

/** Values that were recorded at creation, by the setting that gave each. */
export type FixedSettings = Record<string, string>;

export interface VolumeFacts {
  zone: string;
  /** Absent for the cloud's default. */
  type?: string;
  sizeGb: number;
}

/** A volume that the stack has or is told to adopt. `facts` is absent if the cloud does not have it. */
export interface KnownVolume {
  id: string;
  facts?: VolumeFacts;
}

export const UNSET = "not set";

const [GENERATION, LATER] = ["version (its generation)", "4 or later"];

export function identityOf(plan: Plan, zones: string[]): FixedSettings {
  const { machineCidr, podCidr, hostPrefix, serviceCidr, existing = UNSET } = plan.network;
  return {
    cloud: plan.cloud,
    kind: "cluster",
    [GENERATION]: plan.release.major === 3 ? "3.11" : LATER,
    name: plan.name,
    baseDomain: plan.givenDomain,
    architecture: plan.architecture,
    zones: zones.join(", "),
    "masters.count": String(machinesOf(plan, "master").length),
    "network.machineCidr": machineCidr,
    "network.podCidr": podCidr,
    "network.hostPrefix": String(hostPrefix),
    "network.serviceCidr": serviceCidr,
    "existing network": existing,
    "openstack.externalNetwork": plan.openstack.externalNetwork ?? UNSET,
    "openstack.securityGroups": String(!plan.services.firewall),
    "gcp.prefix": plan.gcp.prefix ?? UNSET,
  };
}

export function identityChanges(recorded: FixedSettings, wanted: FixedSettings): Problem[] {
  return changedFacts(
    // A record that has no such fact is of OpenShift 4.
    { [GENERATION]: LATER, ...recorded },
    wanted,
    (was) => `the cluster was made with ${was}. Put that back, or use a new stack.`,
  );
}

export function installationOf(plan: Plan): Pick<Installation, "version" | "reinstall" | "dnsServers" | "settled"> {
  return {
    version: plan.release.version,
    reinstall: plan.reinstall,
    dnsServers: plan.dns.servers.join(", "),
    settled: settledOf(plan),
  };
}

export function settledOf(plan: Plan): FixedSettings {
  const { dns, network, services, loadBalancer } = plan;
  return {
    "dns.servers": dns.inside === "existing" ? "a list of servers" : UNSET,
    "network.dhcp": services.dhcp ? "bastion" : "cloud",
    "network.mtu": String(network.mtu ?? UNSET),
    "openstack.floatingIps": hasFloatingIp(plan, "bastion") ? "a list with the bastion" : "a list without the bastion",
    "openstack.antiAffinity": antiAffinityOf(plan),
    ...(dns.outside === "wildcard" && { "loadBalancer.address": loadBalancer ?? UNSET }),
  };
}

export function settledChanges(recorded: FixedSettings, wanted: FixedSettings): Problem[] {
  return changedFacts(
    recorded,
    wanted,
    (was) => `the cluster was installed with ${was}, and its running machines could not follow. Put that back.`,
  );
}

export function* installationChanges(installed: Installation, plan: Plan): Iterable<Problem> {
  const wanted = installationOf(plan);
  if (wanted.reinstall > installed.reinstall) {
    yield problem(
      "reinstall",
      `is ${wanted.reinstall}, but bootstrap has completed and the cluster may hold data. Put back ` +
        `${installed.reinstall}. To start over, run pulumi destroy.`,
    );
  }
  yield* settledChanges(installed.settled, wanted.settled);
  if (wanted.dnsServers && installed.dnsServers && wanted.dnsServers !== installed.dnsServers) {
    yield warning("dns.servers", `changed. Keep ${installed.dnsServers} running until each node has been restarted.`);
  }
}

/** What is recorded when the data volume is first declared. */
export function volumeRecordOf({ nfs, aws, gcp }: Plan, zone: string): FixedSettings {
  return {
    "nfs (its zone)": zone,
    "nfs.type": nfs.type ?? UNSET,
    "aws.kmsKeyId": aws.kmsKeyId ?? UNSET,
    "gcp.kmsKey": gcp.kmsKey ?? UNSET,
    "nfs.sizeGb": String(nfs.sizeGb),
    "nfs.volumeId": nfs.volumeId ?? UNSET,
  };
}

/** Checks the settings against the record. Once the volume's ID is known, its size and ID are the cloud's to tell. */
export function* volumeRecordChanges(recorded: FixedSettings, wanted: FixedSettings, idIsKnown: boolean): Iterable<Problem> {
  const { "nfs.sizeGb": size, "nfs.volumeId": id = UNSET, ...fixed } = recorded;
  yield* changedFacts(
    idIsKnown ? fixed : { ...fixed, "nfs.volumeId": id },
    wanted,
    (was) => `the NFS volume was made with ${was}. A change would replace it and lose its data. Put that back.`,
  );
  if (!idIsKnown) yield* shrinking(Number(wanted["nfs.sizeGb"]), Number(size));
}

/** Checks the settings against the volumes that the cloud has: the stack's own, and the one in `nfs.volumeId`. */
export function* volumeChanges({ nfs }: Plan, zone: string, own?: KnownVolume, named?: KnownVolume): Iterable<Problem> {
  const volume = named ?? own;
  if (!volume) return;
  if (own?.facts && own.id !== volume.id) {
    yield problem("nfs.volumeId", `is ${volume.id}, but the data is on ${own.id}, which that would drop. Remove it.`);
  } else if (!volume.facts) {
    yield named
      ? problem("nfs.volumeId", `is ${volume.id}, but this account and region have no such volume.`)
      : problem(
          "nfs",
          `has its data on ${volume.id}, which this account and region do not have. Check the credentials. If it is ` +
            "lost, run pulumi refresh, restore it or make a new volume, and name that in nfs.volumeId.",
        );
  } else {
    yield* shrinking(nfs.sizeGb, volume.facts.sizeGb);
    if (volume.id === own?.id) return;
    if (volume.facts.zone !== zone) {
      yield problem("nfs.volumeId", `is a volume in ${volume.facts.zone}, but the bastion's zone is ${zone}.`);
    }
    if (nfs.type && volume.facts.type !== nfs.type) {
      yield warning("nfs.type", `is ${nfs.type}, but the adopted volume keeps its own type, ${volume.facts.type}.`);
    }
  }
}

function* shrinking(wantedGb: number, actualGb: number): Iterable<Problem> {
  if (wantedGb < actualGb) {
    yield problem("nfs.sizeGb", `is ${wantedGb}, but the NFS volume has ${actualGb} GB and cannot shrink.`);
  }
}

/** A fact that an older record lacks is no change. */
export function changedFacts(recorded: FixedSettings, wanted: FixedSettings, because: (was: string) => string): Problem[] {
  return Object.entries(wanted).flatMap(([path, value]) => {
    const was = recorded[path] ?? value;
    return was === value ? [] : [problem(path, `is ${value}, but ${because(was === UNSET ? "none" : was)}`)];
  });
}
