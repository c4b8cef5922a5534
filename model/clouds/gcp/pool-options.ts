// What a pool's options can be on GCP.
import { didYouMean } from "../../config/values";
import { problem, show, warning, type Problem } from "../../problems";
import { forEachPool, optionsExist, type NewMachineKeys, type PoolSettings } from "../pool-options";
import { diskProblems } from "./disk-types";
import { ATTACHABLE, attachmentObstacle, bringsGpus, countsOf, typesWith } from "./gpus";
import { diskTypeFor } from "./machine-types";
import { GCP_NAME, type GcpConfig, type GcpRule } from "./settings";

const HYPERDISK_IOPS = { least: 3000, most: 160000, perGb: 500 };
const NETWORK_TAG = RegExp(`^${GCP_NAME}$`);
const SERVICE_ACCOUNT = /^[a-z0-9][-a-z0-9]*@[a-z0-9][-a-z0-9.]*\.gserviceaccount\.com$/;
/** Google sells these only as Spot machines, or from capacity that was booked before. */
const NOT_ON_DEMAND = /^(a3-highgpu-[124]g|a3-ultragpu-|a4)/;

/** Google changes a service account or the GPUs only on a stopped machine, and a boot disk's type not at all. */
export const gcpNewMachineKeys: NewMachineKeys<GcpConfig> = () => [
  "diskGb",
  "diskType",
  "diskIops",
  "serviceAccount",
  "accelerators",
];

function* rootDiskProblems({ path, size, diskGb, diskType, diskIops }: PoolSettings): Iterable<Problem> {
  const unfit = diskType === undefined ? [] : [...diskProblems(`${path}.diskType`, diskType, size)];
  if (unfit.length > 0) return yield* unfit;
  if (path === "masters" && diskType === "pd-standard") {
    yield problem(`${path}.diskType`, "is pd-standard, a hard disk, which is too slow for etcd. Use pd-ssd.");
  }
  if (diskIops === undefined) return;
  const at = `${path}.diskIops`;
  const { least, most, perGb } = HYPERDISK_IOPS;
  if ((diskType ?? diskTypeFor(size ?? "", "pd-ssd")) !== "hyperdisk-balanced") {
    const fix = "Remove it, or use hyperdisk-balanced on a series such as C3 or N4.";
    yield problem(at, `is set, but the IOPS of a Persistent Disk follow from its size. ${fix}`);
  } else if (diskIops < least || diskIops > most) {
    yield problem(at, `is ${diskIops}, but a disk of type hyperdisk-balanced has from ${least} to ${most}.`);
  } else if (diskIops > perGb * diskGb) {
    const fix = `Lower it to ${perGb * diskGb}, or raise diskGb to ${Math.ceil(diskIops / perGb)}.`;
    yield problem(at, `is ${diskIops}, but hyperdisk-balanced gives at most ${perGb} for each GB. ${fix}`);
  }
}

function* nameProblems({ path, networkTags = [], serviceAccount }: PoolSettings): Iterable<Problem> {
  for (const [index, tag] of networkTags.entries()) {
    if (!NETWORK_TAG.test(tag)) {
      const rule = "must be at most 63 lower-case letters, digits and dashes, with a letter first and no dash last";
      yield problem(`${path}.networkTags[${index}]`, `is ${show(tag)}, but ${rule}.`);
    }
  }
  if (serviceAccount !== undefined && !SERVICE_ACCOUNT.test(serviceAccount)) {
    const form = "an address such as NAME@PROJECT.iam.gserviceaccount.com";
    yield problem(`${path}.serviceAccount`, `is ${show(serviceAccount)}, but must be ${form}.`);
  }
}

function* gpuProblems({ path, size = "", accelerators }: PoolSettings): Iterable<Problem> {
  if (NOT_ON_DEMAND.test(size)) {
    yield warning(`${path}.size`, `is ${size}, which Google does not sell on demand. Its machines may be refused.`);
  }
  if (!accelerators) return;
  const at = `${path}.accelerators`;
  const { type, count } = accelerators;
  const family = typesWith(type);
  const obstacle = attachmentObstacle(size, accelerators);
  if (bringsGpus(size)) {
    yield problem(at, `is set, but ${size} brings its own GPUs. Remove it.`);
  } else if (family) {
    yield problem(
      `${at}.type`,
      `is ${type}, which comes with the types ${family}-*. Name one in size, and remove this.`,
    );
  } else if (!ATTACHABLE.includes(type)) {
    const choices = `${ATTACHABLE.join(", ")}.${didYouMean(type, ATTACHABLE)}`;
    yield problem(`${at}.type`, `is ${show(type)}, but must be one of ${choices}`);
  } else if (!countsOf(type).includes(count)) {
    yield problem(`${at}.count`, `is ${count}, but for ${type} it must be one of ${countsOf(type).join(", ")}.`);
  } else if (obstacle) {
    const fix = "Use a size such as n1-standard-8.";
    yield problem(`${path}.size`, `is ${size || "not set"}, but accelerators is set, and ${obstacle}. ${fix}`);
  }
}

export const gcpPoolRules: GcpRule[] = [
  ...optionsExist({
    securityGroups: "is for AWS and OpenStack. On GCP, firewall rules find machines by networkTags: use those.",
    instanceProfile: "is for AWS. On GCP, use serviceAccount.",
  }),
  ...forEachPool<GcpConfig>([], (pool) => [...rootDiskProblems(pool), ...nameProblems(pool), ...gpuProblems(pool)]),
];
