// What `check` says of a pool's disk, groups, identity and GPUs.
import { builtInGpusOf, gpuMetricOf } from "../../../../model/clouds/gcp/gpus";
import { resizeObstacle } from "../../../../model/clouds/gcp/resize";
import { OPTIONAL_KEYS } from "../../../../model/plan/machine-options";
import { newMachineKeys } from "../../../../model/plan/new-machines";
import { configOf, errorsOf, planOf, V3, warningsOf } from "../../../support/stacks";

const AWS = {};
const GCP = { cloud: "gcp" };
const OPENSTACK = { cloud: "openstack", openstack: { externalNetwork: "public" } };
const withOpenStack = (more) => ({ ...OPENSTACK, openstack: { ...OPENSTACK.openstack, ...more } });
const T4 = { type: "nvidia-tesla-t4" };
const ACCOUNT = "nodes@acme-prod.iam.gserviceaccount.com";

/** The errors that the options give in each kind of pool, without the pool's path. */
function errorsOfEachPool(cloud, pool) {
  const blocks = { masters: { masters: pool }, workers: { workers: pool }, "pools.db": { pools: { db: pool } } };
  return Object.entries(blocks).map(([path, block]) =>
    errorsOf({ ...cloud, ...block }).map((line) => line.replace(`${path}.`, "")),
  );
}

test.each([
  [AWS, { diskType: "io2", diskIops: 120000, securityGroups: ["sg-0000000a"], instanceProfile: "a+b=c,d.e@f" }],
  [AWS, { diskIops: 3000 }],
  [AWS, { diskType: "io1", diskIops: 6000 }],
  ...["g5.2xlarge", "g6.xlarge", "g6e.12xlarge", "p4d.24xlarge", "p6-b200.48xlarge", "r6i.4xlarge"].map((size) => [
    AWS,
    { size },
  ]),
  [GCP, { diskType: "pd-balanced", networkTags: ["web"], serviceAccount: ACCOUNT }],
  [GCP, { serviceAccount: "123456-compute@developer.gserviceaccount.com" }],
  [GCP, { size: "n4-standard-4", diskIops: 60000 }],
  [GCP, { size: "c3-standard-4", diskType: "hyperdisk-balanced", diskIops: 3000 }],
  [GCP, { size: "n1-standard-8", accelerators: { type: "nvidia-tesla-t4-vws", count: 4 } }],
  [GCP, { size: "custom-12-79872", accelerators: { type: "nvidia-tesla-v100" } }],
  ...["g2-standard-8", "a2-highgpu-1g", "a3-highgpu-8g"].map((size) => [GCP, { size }]),
  [withOpenStack({ bootFromVolume: true }), { diskType: "fast ssd", securityGroups: ["web servers"] }],
])("%j takes %j", (cloud, pool) => expect(errorsOfEachPool(cloud, pool)).toEqual([[], [], []]));

test.each([
  [AWS, { diskType: "io3", diskIops: 100 }, /^diskType is "io3", but must be one of gp3, gp2, io1, io2/],
  [AWS, { diskType: "st1" }, /^diskType .* No instance boots from a hard disk/],
  [AWS, { diskType: "io2" }, /^diskIops is missing.* from 100 to 120000/],
  [AWS, { diskType: "gp2", diskIops: 3000 }, /^diskIops is set, but the IOPS of gp2 follow from its size/],
  [AWS, { diskIops: 2999 }, /^diskIops is 2999, but a disk of type gp3 has from 3000 to 80000/],
  [AWS, { diskGb: 2000, diskType: "io1", diskIops: 64001 }, /^diskIops .* from 100 to 64000/],
  [AWS, { diskType: "io1", diskIops: 6001 }, /^diskIops .* Lower it to 6000, or raise diskGb to 121/],
  [AWS, { securityGroups: ["sg-0000000a", "web"] }, /^securityGroups\[1\] is "web", but must be an ID/],
  [AWS, { instanceProfile: "arn:aws:iam::123456789012:instance-profile/team/db" }, /not its ARN\. Use "db"/],
  [AWS, { networkTags: ["web"] }, /^networkTags is for GCP\. On AWS, use securityGroups/],
  [AWS, { serviceAccount: ACCOUNT }, /^serviceAccount is for GCP\. On AWS, use instanceProfile/],
  [AWS, { accelerators: T4 }, /^accelerators is for GCP.* g6\.xlarge/],
  [GCP, { diskType: "pd-sdd" }, /^diskType .* Did you mean "pd-ssd"/],
  [GCP, { size: "n4-standard-4", diskType: "pd-ssd" }, /^diskType .* takes no Persistent Disk/],
  [GCP, { size: "g2-standard-4", diskType: "pd-standard" }, /^diskType .* which g2-standard-4 does not take/],
  [GCP, { diskType: "hyperdisk-balanced" }, /^diskType .* before the third generation/],
  [GCP, { diskIops: 3000 }, /^diskIops is set, but the IOPS of a Persistent Disk follow/],
  [GCP, { size: "n4-standard-4", diskIops: 2000 }, /^diskIops .* from 3000 to 160000/],
  [GCP, { size: "n4-standard-4", diskIops: 60001 }, /^diskIops .* Lower it to 60000/],
  [GCP, { networkTags: ["Web"] }, /^networkTags\[0\] is "Web"/],
  [GCP, { serviceAccount: "nodes" }, /^serviceAccount .* must be an address/],
  [GCP, { securityGroups: ["web"] }, /^securityGroups .* networkTags/],
  [GCP, { instanceProfile: "db" }, /^instanceProfile .* use serviceAccount/],
  [GCP, { accelerators: T4 }, /^size is not set, .* only N1 machines take attached GPUs/],
  [GCP, { size: "g2-standard-4", accelerators: T4 }, /^accelerators is set, but g2-standard-4 brings its own/],
  [GCP, { size: "n1-standard-8", accelerators: { type: "nvidia-l4" } }, /comes with the types g2-\*/],
  [
    GCP,
    { size: "n1-standard-8", accelerators: { type: "nvidia-t4" } },
    /^accelerators\.type .* one of nvidia-tesla-t4/,
  ],
  [GCP, { size: "n1-standard-8", accelerators: { ...T4, count: 3 } }, /^accelerators\.count is 3.* one of 1, 2, 4/],
  [GCP, { size: "n1-standard-64", accelerators: T4 }, /^size .* 1 nvidia-tesla-t4 has at most 48 vCPUs/],
  [GCP, { size: "custom-8-327680-ext", accelerators: T4 }, /^size .* and 312 GB/],
  [OPENSTACK, { diskType: "ssd" }, /^diskType .* Set openstack\.bootFromVolume/],
  [OPENSTACK, { diskIops: 3000 }, /^diskIops cannot be set on OpenStack.* diskType/],
  [OPENSTACK, { networkTags: ["web"] }, /use securityGroups/],
  [OPENSTACK, { instanceProfile: "db" }, /gives a machine no identity/],
  [OPENSTACK, { serviceAccount: ACCOUNT }, /gives a machine no identity/],
  [OPENSTACK, { accelerators: T4 }, /the flavor brings the GPUs/],
  [withOpenStack({ securityGroups: false }), { securityGroups: ["web"] }, /openstack\.securityGroups is false/],
])("%j refuses %j", (cloud, pool, message) =>
  expect(errorsOfEachPool(cloud, pool)).toEqual(Array(3).fill([expect.stringMatching(message)])),
);

test("on GCP only workers may boot from a hard disk", () => {
  expect(errorsOfEachPool(GCP, { diskType: "pd-standard" })).toEqual([[expect.stringContaining("etcd")], [], []]);
});

test.each([
  [AWS, { securityGroups: [..."abcde"].map((last) => `sg-0000000${last}`) }, /makes 6 groups/],
  [GCP, { size: "a3-highgpu-1g" }, /does not sell on demand/],
])("%j warns of %j", (cloud, workers, message) => {
  expect(warningsOf({ ...cloud, workers })).toContainEqual(expect.stringMatching(message));
});

test("3.11 refuses every option", () => {
  const workers = {
    ...{ diskType: "gp2", diskIops: 3000, securityGroups: ["sg-0000000a"], networkTags: ["web"] },
    ...{ instanceProfile: "db", serviceAccount: ACCOUNT, accelerators: T4 },
  };
  expect(errorsOf({ ...V3, workers }).sort()).toEqual(
    OPTIONAL_KEYS.map((key) => `workers.${key} does not apply to 3.11. Remove it.`).sort(),
  );
});

test("the bootstrap node has the masters' options but for their GPUs, and the bastion has none", () => {
  const masters = { size: "n1-standard-8", accelerators: T4, serviceAccount: ACCOUNT };
  const { machines } = planOf({ ...GCP, masters });
  const optionsOf = (name) => OPTIONAL_KEYS.filter((key) => key in machines.find((machine) => machine.name === name));
  expect(["master-0", "bootstrap", "bastion", "worker-0"].map(optionsOf)).toEqual([
    ["serviceAccount", "accelerators"],
    ["serviceAccount"],
    [],
    [],
  ]);
});

test.each([
  [AWS, { instanceProfile: "db" }, ["diskGb", "diskType", "diskIops"]],
  [AWS, {}, ["diskGb", "diskType", "diskIops", "instanceProfile"]],
  [GCP, {}, ["diskGb", "diskType", "diskIops", "serviceAccount", "accelerators"]],
  [withOpenStack({ bootFromVolume: true }), {}, ["diskGb", "diskType"]],
  [OPENSTACK, {}, []],
])("on %j, edits that end in %j reach only new machines under %j", (cloud, pool, keys) => {
  expect(newMachineKeys(configOf(cloud), pool)).toEqual(keys);
});

test.each([
  ["g2-standard-32", "NVIDIA_L4_GPUS", 1],
  ["g2-standard-48", "NVIDIA_L4_GPUS", 4],
  ["g2-custom-24-98304", "NVIDIA_L4_GPUS", 2],
  ["a2-megagpu-16g", "NVIDIA_A100_GPUS", 16],
  ["a2-ultragpu-2g", "NVIDIA_A100_80GB_GPUS", 2],
])("%s takes of the quota %s %i", (size, metric, count) => {
  const gpus = builtInGpusOf(size);
  expect([gpuMetricOf(gpus), gpus.count]).toEqual([metric, count]);
});

test.each([
  ["g2-standard-4", "g2-standard-32", { gpus: { type: "nvidia-l4", count: 1 } }, undefined],
  ["g2-standard-4", "g2-standard-24", {}, /GPUs differ/],
  ["n2-standard-4", "g2-standard-4", {}, /GPUs differ/],
  ["a2-highgpu-1g", "n2-standard-4", {}, /GPUs differ/],
  ["n1-standard-4", "n2-standard-4", {}, undefined],
  ["n1-standard-4", "n1-standard-32", { gpus: { ...T4, count: 1 } }, undefined],
  ["n1-standard-4", "n1-standard-64", { gpus: { ...T4, count: 1 } }, /at most 48 vCPUs/],
  ["n1-standard-4", "n2-standard-4", { gpus: { ...T4, count: 1 } }, /only N1/],
  ["n2-standard-4", "c3-standard-4", { diskType: "pd-standard" }, /root disk/],
  ["c3-standard-4", "n2-standard-4", { diskType: "hyperdisk-balanced" }, /root disk/],
])("a resize from %s to %s of a machine with %j meets %s", (from, to, has, obstacle) => {
  expect(resizeObstacle(from, to, [has])).toEqual(obstacle && expect.stringMatching(obstacle));
});
