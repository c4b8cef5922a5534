// How a pool's options reach its machines on GCP and OpenStack, and what is looked up before.
import * as pulumi from "@pulumi/pulumi";
import * as api from "../../../../components/clouds/gcp/api";
import { createMachine, MACHINE_CREATE_ONLY } from "../../../../components/clouds/gcp/machine";
import { findResized, optionProblems } from "../../../../components/clouds/gcp/pool-lookups";
import { quotaProblems } from "../../../../components/clouds/gcp/quota";
import { lookUp } from "../../../../components/clouds/openstack/look-up";
import { createPool } from "../../../../components/clouds/openstack/machine";
import { createNetwork } from "../../../../components/clouds/openstack/network";
import { all, answers, startMocks } from "../../../support/mocks";
import { lines, planOf } from "../../../support/stacks";

jest.mock("../../../../components/clouds/gcp/api");

const specOf = (plan, name) => ({
  machine: plan.machines.find((machine) => machine.name === name),
  ...{ port: { id: "port", address: "10.0.0.9" }, image: "image", boot: { ignition: "{}" }, generation: 0 },
});

beforeEach(() => startMocks());

describe("GCP", () => {
  const ACCOUNT = "nodes@acme-prod.iam.gserviceaccount.com";
  const T4 = { size: "n1-standard-8", accelerators: { type: "nvidia-tesla-t4", count: 2 } };
  const PLACE = { accessToken: "token", project: "p", region: "r", zones: ["r-a", "r-b", "r-c"] };
  const planWith = (workers) => planOf({ cloud: "gcp", workers });

  async function inputsOf(workers) {
    const plan = planWith(workers);
    createMachine(plan, "r-a", "ocp-worker-0", specOf(plan, "worker-0"), {});
    await pulumi.runtime.waitForRPCs();
    return all("Instance").at(-1).inputs;
  }

  test("a machine gets its pool's options, of which the tags alone change in place", async () => {
    const workers = { size: "n4-standard-4", diskIops: 5000, networkTags: ["web", "ocp-nodes"] };
    expect(await inputsOf({ ...workers, serviceAccount: ACCOUNT })).toMatchObject({
      bootDisk: { initializeParams: { type: "hyperdisk-balanced", provisionedIops: 5000 } },
      tags: ["ocp-nodes", "web"],
      serviceAccount: { email: ACCOUNT, scopes: ["https://www.googleapis.com/auth/cloud-platform"] },
    });
    expect((await inputsOf({ diskType: "pd-ssd" })).bootDisk.initializeParams.type).toBe("pd-ssd");
    const inputs = ["bootDisk", "serviceAccount", "guestAccelerators", "scheduling", "tags"];
    expect(inputs.filter((input) => !MACHINE_CREATE_ONLY.includes(input))).toEqual(["tags"]);
  });

  test.each([
    [T4, [T4.accelerators], "TERMINATE"],
    [{ size: "g2-standard-4" }, undefined, "TERMINATE"],
    [{ size: "a2-highgpu-1g" }, undefined, "TERMINATE"],
    [{}, undefined, undefined],
  ])("a machine with %j is given %j, and for maintenance %s", async (workers, gpus, policy) => {
    const { guestAccelerators, scheduling, serviceAccount } = await inputsOf(workers);
    expect([guestAccelerators, scheduling?.onHostMaintenance, serviceAccount]).toEqual([gpus, policy, undefined]);
  });

  test("a GPU must be offered in each zone that the pool has a machine in", async () => {
    api.read.mockImplementation(async (_, path) => (path.includes("/r-a/") ? {} : undefined));
    const found = await optionProblems(planWith({ ...T4, count: 6 }), PLACE, {});
    expect(lines(found).sort()).toEqual(
      ["b", "c"].map((zone) =>
        expect.stringContaining(`workers.accelerators.type is nvidia-tesla-t4, which r-${zone}`),
      ),
    );
  });

  test.each([
    [() => ({}), []],
    [() => ({ disabled: true }), [true]],
    [() => Promise.reject({ details: "Service Account not found" }), [false]],
    [() => Promise.reject({ details: "Error 403: Permission denied" }), [true]],
  ])("only an account that is known to be missing is refused: %#", async (answer, areWarnings) => {
    answers.getAccount = jest.fn(answer);
    const found = await optionProblems(planWith({ serviceAccount: ACCOUNT }), PLACE, {});
    expect(found.map(({ warning }) => Boolean(warning))).toEqual(areWarnings);
    expect(answers.getAccount.mock.calls).toEqual([[{ accountId: `projects/acme-prod/serviceAccounts/${ACCOUNT}` }]]);
  });

  test("GPUs count against the region's quota and the project's, unless their machine is there already", async () => {
    const quotas = {
      "projects/p": [
        { metric: "GPUS_ALL_REGIONS", limit: 0, usage: 0 },
        { metric: "CPUS", limit: 0, usage: 0 },
      ],
      "projects/p/regions/r": [{ metric: "NVIDIA_T4_GPUS", limit: 4, usage: 2 }],
    };
    api.read.mockImplementation(async (_, path) => ({ quotas: quotas[path] }));
    api.listNames.mockResolvedValue(["ocp-worker-0"]);
    const plan = planWith({ ...T4, count: 3 });
    expect(lines(await quotaProblems(plan, PLACE, plan.machines))).toEqual([
      "the quota NVIDIA_T4_GPUS of r is too low: this update needs 4 more, and 2 of 4 are free.",
      "the quota GPUS_ALL_REGIONS of p is too low: this update needs 4 more, and 0 of 0 are free.",
    ]);
  });

  test("a project that may not list its machines is told what that takes", async () => {
    api.list.mockRejectedValue(new Error("status 403"));
    await expect(findResized(planWith({}), PLACE)).rejects.toThrow(/machines: status 403\n.*instanceAdmin/);
  });

  test("the cloud tells what a machine has that is to be resized", async () => {
    const guestAccelerators = [{ acceleratorType: "zones/r-a/acceleratorTypes/nvidia-tesla-t4", acceleratorCount: 2 }];
    const instances = [
      { name: "ocp-worker-0", machineType: "machineTypes/n1-standard-8", guestAccelerators },
      { name: "ocp-worker-1", machineType: "machineTypes/n2-standard-4" },
      { name: "ocp-gone-0", machineType: "machineTypes/n2-standard-8" },
    ];
    api.list.mockImplementation(async (_, path) => (path.includes("/r-a/") ? instances : []));
    api.read.mockResolvedValue({ type: "diskTypes/pd-standard" });
    expect(await findResized(planWith({}), PLACE)).toEqual([
      { from: "n1-standard-8", to: "n2-standard-4", gpus: T4.accelerators, diskType: "pd-standard" },
    ]);
  });
});

test("on OpenStack a pool's type beats that of all boot volumes, and its ports join its groups by their IDs", async () => {
  const openstack = { externalNetwork: "public", bootFromVolume: true, bootVolumeType: "slow" };
  const plan = planOf({ cloud: "openstack", openstack, workers: { diskType: "fast", securityGroups: ["web", "1"] } });
  const lookups = { flavors: [], securityGroups: new Map(Object.entries({ web: "1", 1: "1" })) };
  createNetwork(plan, lookups, () => ({}));
  for (const name of ["master-0", "worker-0"]) {
    const spec = specOf(plan, name);
    createPool(plan, lookups, name, spec.machine, () => ({}))(`ocp-${name}`, spec, {});
  }
  await pulumi.runtime.waitForRPCs();
  const inputsOf = (type, name) => all(type).find((resource) => resource.name === `ocp-${name}`).inputs;
  const optionsOf = (name) => [
    inputsOf("Instance", name).blockDevices[0].volumeType,
    inputsOf("Port", name).securityGroupIds,
  ];
  expect(["master-0", "worker-0"].map(optionsOf)).toEqual([
    ["slow", ["ocp-nodes-id"]],
    ["fast", ["ocp-nodes-id", "1"]],
  ]);
});

describe("on OpenStack a security group", () => {
  const lists = {
    flavors: ["m1.medium", "m1.xlarge"].map((name) => ({ id: name, name, vcpus: 8, ram: 16384, disk: 120 })),
    networks: [{ id: "public", name: "public", "router:external": true }],
    images: [{ id: "debian", name: "debian-12" }],
    security_groups: [
      { id: "1", name: "default", project_id: "theirs" },
      { id: "2", name: "default", project_id: "ours" },
      { id: "3", name: "shared", project_id: "theirs" },
      { id: "4", name: "fast", project_id: "ours", stateful: false },
    ],
  };
  const cloud = {
    ...{ projectId: "ours", has: () => true, typeOf: () => "volumev3" },
    ...{ find: async () => undefined, list: async (_service, _path, key) => lists[key] ?? [] },
  };
  const lookUpGroups = (securityGroups) =>
    lookUp(
      cloud,
      planOf({ cloud: "openstack", openstack: { externalNetwork: "public" }, workers: { securityGroups } }),
    );

  test("is the project's own before another's of that name", async () => {
    const { securityGroups } = await lookUpGroups(["default", "shared", "1"]);
    expect(Object.fromEntries(securityGroups)).toEqual({ default: "2", shared: "3", 1: "1" });
  });

  test.each([
    ["defualt", /workers\.securityGroups +is "defualt", but this project's security groups are: default, fast\./],
    ["fast", /workers\.securityGroups +has "fast", which is stateless/],
  ])("called %s is refused", (name, message) => expect(lookUpGroups([name])).rejects.toThrow(message));
});
