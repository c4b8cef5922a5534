// The machine pools of install-config.yaml. A pool's own key beats the same key in defaultMachinePlatform.
import { isDeepStrictEqual } from "node:util";
import { FILL_IN } from "../../config/values";
import type { Data } from "../../openshift3/data";
import type { Draft } from "../draft";
import { antiAffinity } from "../shared-mappings";
import { carry, converted, each, onlyIf, under, type Carried, type Mapping, type Mappings } from "../system";
import { NO_SETTING, OTHER_PLATFORMS, platformOf, PLATFORMS, type Platform } from "./shared";

type Pool = "masters" | "workers";

const POOL_KEYS: Record<Pool, string> = { masters: "controlPlane", workers: "compute" };
const POOLS: Pool[] = ["masters", "workers"];

/** The name of the variable that gave a pool its value, if any did. */
type Winner = (draft: Draft, pool: Pool) => string | undefined;

/** Something that a pool, or the default of all pools, may say about its machines. */
interface MachineKey {
  /** Its names, the newest first. */
  names: string[];
  /** Its name in the platform's own block, before there was defaultMachinePlatform. */
  formerly?: string;
  /** `pools` are those that the variable speaks for. */
  mapping: (winner: Winner, pools: Pool[]) => Mapping;
}

function winnerOf(platform: Platform, { names, formerly }: Omit<MachineKey, "mapping">): Winner {
  return (draft, pool) => {
    const blocks = [`${POOL_KEYS[pool]}.platform.${platform}`, `platform.${platform}.defaultMachinePlatform`];
    const candidates = blocks.flatMap((block) => names.map((name) => `${block}.${name}`));
    if (formerly) candidates.push(`platform.${platform}.${formerly}`);
    return candidates.find((name) => draft.value(name) !== undefined);
  };
}

/** For a setting that each pool has. `obstacle` says why a pool cannot take it. */
function ofEachPool(key: string, obstacle?: (draft: Draft, pool: Pool) => string | undefined): MachineKey["mapping"] {
  return (winner, pools) => ({
    to: pools.map((pool) => `${pool}.${key}`).join(", "),
    carry(draft, name): string | undefined {
      const takers = pools.filter((pool) => winner(draft, pool) === name);
      if (takers.length === 0) return pools.map((pool) => `For the ${pool}, ${winner(draft, pool)} wins.`).join(" ");
      const obstacles = takers.map((pool) => obstacle?.(draft, pool));
      for (const [index, pool] of takers.entries()) {
        if (!obstacles[index]) draft.set(`${pool}.${key}`, draft.raw(name));
      }
      return obstacles.find(Boolean);
    },
  });
}

/** For a setting that all machines share. It takes the masters' value, even where that is the default. */
function ofAllPools(mapping: Carried): MachineKey["mapping"] {
  return (winner) => ({
    to: mapping.to,
    carry(draft, name): string | undefined {
      const [masters, workers] = POOLS.map((pool) => winner(draft, pool));
      const isAs = (other?: string): boolean =>
        other !== undefined && isDeepStrictEqual(draft.list(other), draft.list(name));
      if (!masters) return `All machines share ${mapping.to}, and the masters had the default.`;
      if (!isAs(masters)) return `All machines share ${mapping.to}, and the masters' ${masters} wins.`;
      const remarks = [carry(mapping, draft, name), isAs(workers) ? undefined : "The workers now have it too."];
      return remarks.filter(Boolean).join(" ") || undefined;
    },
  });
}

function unused(names: string): MachineKey {
  return { names: names.split(/\s+/), mapping: () => NO_SETTING };
}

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

/** On AWS and GCP all pools share the zones. Masters that name none could be in any, and so in those of the workers. */
const sharedZones: MachineKey = {
  names: ["zones"],
  mapping: (winner, pools) => ({
    to: "zones",
    carry(draft, name): string | undefined {
      if (draft.get("aws.privateSubnets")) return "Existing subnets bring their own zones.";
      if (winner(draft, "masters") || winner(draft, "workers") !== name) {
        return carry(ofAllPools({ to: "zones" })(winner, pools), draft, name);
      }
      if (draft.words(name).length === 1) return "All machines share zones, and the masters were not bound to one.";
      draft.set("zones", draft.words(name));
      return "The masters, which named none, are now in these zones too.";
    },
  }),
};

const aws: MachineKey[] = [
  size,
  sharedZones,
  { names: ["amiID"], formerly: "amiID", mapping: ofAllPools({ to: "coreosImage" }) },
  { names: ["rootVolume.size"], mapping: ofEachPool("diskGb") },
  { names: ["rootVolume.kmsKeyARN"], mapping: ofAllPools({ to: "aws.kmsKeyId" }) },
  unused(`rootVolume.type rootVolume.iops rootVolume.throughput iamRole iamProfile metadataService
    additionalSecurityGroupIDs cpuOptions hostPlacement`),
];

/** All machines boot from a volume, or none does. */
function bootsFromVolume(draft: Draft, pool: Pool): boolean {
  const keys = { names: ["rootVolume.size", "rootVolume.types", "rootVolume.type"] };
  return (["openstack", "powervc"] as const).some((platform) => winnerOf(platform, keys)(draft, pool));
}

const bootVolumeType: Carried = {
  to: "openstack.bootVolumeType",
  carry(draft, name) {
    draft.set("openstack.bootVolumeType", draft.list(name)[0] ?? null);
    return new Set(draft.list(name)).size > 1 ? "All volumes get the first of these types." : undefined;
  },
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
    mapping: ofEachPool("diskGb", (draft) =>
      bootsFromVolume(draft, "masters") ? undefined : "No machine boots from a volume, since the masters did not.",
    ),
  },
  { names: ["rootVolume.types", "rootVolume.type"], mapping: ofAllPools(bootVolumeType) },
  serverGroupPolicy,
  unused("rootVolume.zones additionalNetworkIDs additionalSecurityGroupIDs failureDomains"),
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
  sharedZones,
  { names: ["osImage"], mapping: ofAllPools(gcpImage) },
  { names: ["osDisk.diskSizeGB"], mapping: ofEachPool("diskGb") },
  { names: ["osDisk.encryptionKey.kmsKey"], mapping: ofAllPools(gcpKey) },
  unused(`osDisk.diskType osDisk.encryptionKey.kmsKeyServiceAccount tags serviceAccount secureBoot onHostMaintenance
    confidentialCompute`),
];

const MACHINE_KEYS: Record<Platform, MachineKey[]> = { aws, openstack, powervc: openstack, gcp };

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
