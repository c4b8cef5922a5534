// The machine pools of install-config.yaml.
import { FILL_IN } from "../../config/values";
import type { Data } from "../../openshift3/data";
import type { Draft } from "../draft";
import { antiAffinity } from "../shared-mappings";
import { carry, converted, each, onlyIf, under, type Carried, type Mapping, type Mappings } from "../system";
import {
  leftOut,
  ofAllPools,
  ofEachPool,
  POOL_KEYS,
  POOLS,
  unused,
  winnerOf,
  winnersText,
  type MachineKey,
  type Pool,
} from "./pool-keys";
import { NO_SETTING, OTHER_PLATFORMS, platformOf, PLATFORMS, type Platform } from "./shared";

/** The installer takes amd64 for masters that name no processor. */
function mastersProcessor(draft: Draft): string {
  return draft.text("controlPlane.architecture") || "amd64";
}

function workersHaveOtherProcessor(draft: Draft): boolean {
  return !["", mastersProcessor(draft)].includes(draft.text("compute.architecture"));
}

const size: MachineKey = {
  names: ["type"],
  mapping: ofEachPool("size", (draft, pool) =>
    pool === "workers" && workersHaveOtherProcessor(draft) ? "The workers' size is for another processor." : undefined,
  ),
};

const securityGroups: MachineKey = { names: ["additionalSecurityGroupIDs"], mapping: ofEachPool("securityGroups") };

/** On AWS and GCP a pool's zones are among the cluster's. A pool that names none could be in any, and so gets all. */
const zonesOfTheCluster: MachineKey = {
  names: ["zones"],
  mapping: (winner, pools) => ({
    to: ["zones", ...pools.map((pool) => `${pool}.zones`)].join(", "),
    carry(draft, name): string | undefined {
      // Existing subnets bring the cluster's zones.
      if (draft.get("aws.privateSubnets")) return carry(ofEachPool("zones")(winner, pools), draft, name);
      const takers = pools.filter((pool) => winner(draft, pool) === name);
      if (takers.length === 0) return winnersText(draft, winner, pools);
      const named = POOLS.flatMap((pool) => winner(draft, pool) ?? []);
      const all = [...new Set(named.flatMap((other) => draft.words(other)))];
      const unbound = POOLS.find((pool) => !winner(draft, pool));
      const losesQuorum = unbound === "masters" && all.length === 1 && draft.text("controlPlane.replicas") !== "1";
      draft.set("zones", losesQuorum ? [...all, FILL_IN, FILL_IN] : all);
      const own = [...new Set(draft.words(name))];
      if (losesQuorum || own.length < all.length) for (const pool of takers) draft.set(`${pool}.zones`, own);
      if (losesQuorum) return "The masters were not bound to one zone, so name two more.";
      return unbound && `The ${unbound}, which named none, are now in these zones too.`;
    },
  }),
};

const aws: MachineKey[] = [
  size,
  zonesOfTheCluster,
  { names: ["amiID"], formerly: "amiID", mapping: ofAllPools({ to: "coreosImage" }) },
  { names: ["rootVolume.size"], mapping: ofEachPool("diskGb") },
  { names: ["rootVolume.kmsKeyARN"], mapping: ofAllPools({ to: "aws.kmsKeyId" }) },
  { names: ["rootVolume.type"], mapping: ofEachPool("diskType") },
  { names: ["rootVolume.iops"], mapping: ofEachPool("diskIops") },
  securityGroups,
  { names: ["iamProfile"], mapping: ofEachPool("instanceProfile") },
  leftOut("iamRole", "Put the role into an instance profile, and name that in the pool's instanceProfile."),
  unused("rootVolume.throughput metadataService cpuOptions hostPlacement"),
];

/** All machines boot from a volume, or none does. */
function bootsFromVolume(draft: Draft, pool: Pool): boolean {
  const keys = { names: ["rootVolume.size", "rootVolume.types", "rootVolume.type"] };
  return (["openstack", "powervc"] as const).some((platform) => winnerOf(platform, keys)(draft, pool));
}

const NO_BOOT_VOLUME = "No machine boots from a volume, since the masters did not.";

function firstTypeTo(to: string): Carried {
  return {
    to,
    carry(draft, name): string | undefined {
      draft.set(to, draft.list(name)[0] ?? null);
      return new Set(draft.list(name)).size > 1 ? "All volumes get the first of these types." : undefined;
    },
  };
}

/** The masters' type is that of every machine, the bastion included, unless the workers had another. */
const bootVolumeType: MachineKey = {
  names: ["rootVolume.types", "rootVolume.type"],
  mapping: (winner, pools) => ({
    to: pools.map((pool) => (pool === "masters" ? "openstack.bootVolumeType" : "workers.diskType")).join(", "),
    carry(draft, name): string | undefined {
      const [masters, workers] = POOLS.map((pool) => winner(draft, pool));
      if (name === masters) {
        const remark = carry(firstTypeTo("openstack.bootVolumeType"), draft, name);
        return [remark, !workers && "The workers now have it too."].filter(Boolean).join(" ") || undefined;
      }
      if (name !== workers) return winnersText(draft, winner, pools);
      return bootsFromVolume(draft, "masters") ? carry(firstTypeTo("workers.diskType"), draft, name) : NO_BOOT_VOLUME;
    },
  }),
};

const serverGroupPolicy: MachineKey = {
  names: ["serverGroupPolicy"],
  mapping(winner, pools) {
    if (!pools.includes("masters")) return { why: "Only the masters have a policy." };
    return onlyIf((draft, name) => winner(draft, "masters") === name, "The masters' own policy wins.", antiAffinity);
  },
};

const openstack: MachineKey[] = [
  { ...size, formerly: "computeFlavor" },
  { names: ["zones"], mapping: ofEachPool("zones") },
  {
    names: ["rootVolume.size"],
    mapping: ofEachPool("diskGb", (draft) => (bootsFromVolume(draft, "masters") ? undefined : NO_BOOT_VOLUME)),
  },
  bootVolumeType,
  serverGroupPolicy,
  unused("rootVolume.zones additionalNetworkIDs failureDomains"),
];

const gcpImage = converted("coreosImage", (draft, name) => {
  const { project, name: image } = draft.blocks(name)[0] ?? {};
  return pathOf("projects", project, "global", "images", image);
});

const gcpKey = converted("gcp.kmsKey", (draft, name) => {
  const { projectID, location, keyRing, name: key } = draft.blocks(name)[0] ?? {};
  const project = projectID || draft.value("platform.gcp.projectID");
  return pathOf("projects", project, "locations", location, "keyRings", keyRing, "cryptoKeys", key);
});

function pathOf(...parts: (Data | undefined)[]): string {
  return parts.map((part) => (part && typeof part !== "object" ? String(part) : FILL_IN)).join("/");
}

const gcp: MachineKey[] = [
  size,
  zonesOfTheCluster,
  { names: ["osImage"], mapping: ofAllPools(gcpImage) },
  { names: ["osDisk.diskSizeGB"], mapping: ofEachPool("diskGb") },
  { names: ["osDisk.encryptionKey.kmsKey"], mapping: ofAllPools(gcpKey) },
  { names: ["osDisk.diskType"], mapping: ofEachPool("diskType") },
  { names: ["tags"], mapping: ofEachPool("networkTags") },
  { names: ["serviceAccount"], mapping: ofEachPool("serviceAccount") },
  leftOut("onHostMaintenance", "A machine with GPUs is stopped for maintenance, and any other is migrated."),
  unused("osDisk.encryptionKey.kmsKeyServiceAccount secureBoot confidentialCompute"),
];

const MACHINE_KEYS: Record<Platform, MachineKey[]> = {
  aws,
  openstack: [...openstack, securityGroups],
  powervc: [...openstack, leftOut("additionalSecurityGroupIDs", "PowerVC has no security groups.")],
  gcp,
};

function machinesOn(platform: Platform): Mappings {
  const mappings: Mappings = {};
  for (const key of MACHINE_KEYS[platform]) {
    const add = (name: string, pools: Pool[]): void => {
      mappings[name] = onPlatform(platform, key.mapping(winnerOf(platform, key), pools));
    };
    for (const name of key.names) {
      for (const pool of POOLS) add(`${POOL_KEYS[pool]}.platform.${platform}.${name}`, [pool]);
      add(`platform.${platform}.defaultMachinePlatform.${name}`, POOLS);
    }
    if (key.formerly) add(`platform.${platform}.${key.formerly}`, POOLS);
  }
  return mappings;
}

function onPlatform(platform: Platform, mapping: Mapping): Mapping {
  if ("why" in mapping) return mapping;
  return onlyIf((draft) => platformOf(draft) === platform, `The cluster's platform is not ${platform}.`, mapping);
}

function poolOf(pool: Pool): Mappings {
  return under(`${POOL_KEYS[pool]}.`, {
    name: { why: "The pools' names are fixed." },
    replicas: {
      to: `${pool}.count`,
      carry(draft, name) {
        draft.set(`${pool}.count`, draft.text(name));
        return draft.text(name) === "0" ? "If you made the workers by hand, put their number here." : undefined;
      },
    },
    architecture: {
      to: "architecture",
      carry(draft) {
        if (pool === "workers" && workersHaveOtherProcessor(draft)) return "All machines have the masters' processor.";
        return draft.set("architecture", mastersProcessor(draft).replace("amd64", "x86_64"));
      },
    },
    hyperthreading: {
      to: "install.overrides",
      carry: (draft, name) =>
        draft.text(name) === "Enabled" ? "That is the default." : draft.override(name, draft.text(name)),
    },
    ...each("fencing diskSetup", NO_SETTING),
    ...under("platform.", each(OTHER_PLATFORMS, { why: "It describes the machines of another platform." })),
  });
}

/** They must follow the platform's subnets. */
export const machines = Object.assign({}, ...POOLS.map(poolOf), ...PLATFORMS.map(machinesOn)) as Mappings;

/** Sets what follows from several keys, and returns what else differs. */
export function finishMachines(draft: Draft): string[] {
  const differences: string[] = [];
  if (workersHaveOtherProcessor(draft)) {
    if (platformOf(draft)) draft.need("workers.size", "A machine type with the masters' processor.");
    draft.set("architecture", mastersProcessor(draft).replace("amd64", "x86_64"));
    differences.push(
      "The workers had another processor than the masters. Now all have the masters', so the workers' size and image are left out.",
    );
  }
  if (draft.get("cloud") === "openstack" && bootsFromVolume(draft, "masters")) {
    draft.set("openstack.bootFromVolume", true);
    if (!bootsFromVolume(draft, "workers"))
      differences.push("The workers now boot from volumes too, as the masters did.");
  }
  return differences;
}
