// Pools on GCP with GPUs, a service account, network tags and root disks of their own.
import { askCloud } from "../../../lab/cloud";
import { SERVICE_ACCOUNTS } from "../../../lab/gcp/iam";
import { lastOf } from "../../../lab/gcp/store";
import { compute } from "../support/google";
import { nodes, placement } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

const [FIRST, SECOND] = SERVICE_ACCOUNTS;
const taints = ["special=yes:NoSchedule"];
const POOLS = {
  t4: {
    ...{ count: 2, taints, size: "n1-standard-4", accelerators: { type: "nvidia-tesla-t4" } },
    ...{ diskType: "pd-ssd", networkTags: ["to-warehouse"], serviceAccount: FIRST },
  },
  l4: { taints, size: "g2-standard-4" },
  db: { taints, size: "n4-standard-4", diskIops: 5000 },
};

async function describeMachine(name) {
  const lists = await Promise.all([..."abc"].map((letter) => compute(`zones/us-central1-${letter}/instances`)));
  const instance = lists.flatMap(({ items }) => items).find((one) => one.name === `ocp-${name}`);
  const disk = await compute(`zones/${lastOf(instance.zone)}/disks/${instance.name}`);
  return {
    size: lastOf(instance.machineType),
    gpus: instance.guestAccelerators?.map((card) => `${card.acceleratorCount} ${lastOf(card.acceleratorType)}`)[0],
    maintenance: instance.scheduling.onHostMaintenance,
    tags: instance.tags.items.toSorted(),
    account: instance.serviceAccounts?.[0]?.email,
    disk: [lastOf(disk.type), disk.provisionedIops].filter(Boolean).join(" "),
  };
}

export function gcpPoolOptions(stack) {
  const refusalOf = async (pools) => {
    const { failed, output } = await stack.with({ pools }, () => stack.attempt(["preview"]));
    return `${failed ? "refused" : "accepted"}: ${output.replace(/\s+/g, " ")}`;
  };
  const t4 = {
    ...{ size: "n1-standard-4", gpus: "1 nvidia-tesla-t4", maintenance: "TERMINATE" },
    ...{ tags: ["ocp-nodes", "to-warehouse"], account: FIRST, disk: "pd-ssd" },
  };

  test("the preview refuses an account that does not exist, and a GPU that a zone lacks", async () => {
    const wrong = { count: 3, accelerators: { type: "nvidia-tesla-p4" }, serviceAccount: `no-${FIRST}` };
    const output = await refusalOf({ t4: { ...POOLS.t4, ...wrong } });
    expect(output).toMatch(/^refused.*pools\.t4\.serviceAccount is no-\S+, but there is no such service account/);
    expect(output).toContain("pools.t4.accelerators.type is nvidia-tesla-p4, which us-central1-b does not offer");
  });

  test("the preview refuses more GPUs than the region's or the project's quota leaves", async () => {
    const limit = (...quotas) => Promise.all(quotas.map((quota) => askCloud("quota", quota)));
    await limit("NVIDIA_T4_GPUS=1", "GPUS_ALL_REGIONS=0");
    const output = await refusalOf(POOLS).finally(() => limit("NVIDIA_T4_GPUS=8", "GPUS_ALL_REGIONS=16"));
    expect(output).toContain("NVIDIA_T4_GPUS of us-central1 is too low: this update needs 2 more, and 1 of 1");
    expect(output).toContain("GPUS_ALL_REGIONS of lab-project is too low: this update needs 3 more, and 0 of 0");
  });

  test("each pool's machines get its options, and join", async () => {
    stack.set({ pools: POOLS });
    await stack.up();
    expect(await nodes()).toEqual(expect.arrayContaining(["db-0", "l4-0", "t4-0", "t4-1"]));
    expect(await Promise.all(["t4-0", "l4-0", "db-0"].map(describeMachine))).toEqual([
      t4,
      {
        size: "g2-standard-4",
        gpus: "1 nvidia-l4",
        maintenance: "TERMINATE",
        tags: ["ocp-nodes"],
        disk: "pd-balanced",
      },
      { size: "n4-standard-4", maintenance: "MIGRATE", tags: ["ocp-nodes"], disk: "hyperdisk-balanced 5000" },
    ]);
  });

  test("Google refuses GPUs on a machine that may migrate, or that is of the wrong series", async () => {
    const create = (size, onHostMaintenance) =>
      compute("zones/us-central1-a/instances", {
        name: "other",
        machineType: `zones/us-central1-a/machineTypes/${size}`,
        guestAccelerators: [{ acceleratorType: "nvidia-tesla-t4", acceleratorCount: 1 }],
        scheduling: { onHostMaintenance },
      }).catch(({ message }) => (/not ready/.test(message) ? create(size, onHostMaintenance) : message));
    expect(await create("n1-standard-4", "MIGRATE")).toContain("do not support live migration");
    expect(await create("n2-standard-4", "TERMINATE")).toContain("not compatible");
  });

  test("a resize that the GPUs would not survive is refused, also when the settings no longer name them", async () => {
    const output = await refusalOf({
      t4: { size: "n2-standard-4", accelerators: undefined },
      l4: { size: "g2-standard-24" },
    });
    expect(output).toContain("pools.t4.size is n2-standard-4, but a resize keeps the GPUs");
    expect(output).toContain("pools.l4.size is g2-standard-24, whose GPUs differ");
  });

  test("tags change in place, a resize keeps the GPU, and the other options reach only a rebuilt machine", async () => {
    const before = await placement();
    const edits = { networkTags: ["to-lake"], serviceAccount: SECOND, diskType: "pd-balanced" };
    stack.set({
      pools: { t4: { ...edits, accelerators: { count: 2 } }, l4: { size: "g2-standard-8" }, db: { diskIops: 6000 } },
      rebuild: { "t4-1": 1 },
    });
    const { changes } = await stack.up();
    expect(changes.filter((change) => / Instance /.test(change))).toEqual([
      "replace Instance ocp-t4-1",
      "update Instance ocp-l4-0",
      "update Instance ocp-t4-0",
    ]);
    expect(await placement()).toEqual({ ...before, "ocp-t4-1": expect.any(String) });
    const tags = ["ocp-nodes", "to-lake"];
    expect(await Promise.all(["t4-0", "t4-1", "l4-0", "db-0"].map(describeMachine))).toMatchObject([
      { ...t4, tags },
      { ...t4, tags, gpus: "2 nvidia-tesla-t4", account: SECOND, disk: "pd-balanced" },
      { size: "g2-standard-8", gpus: "1 nvidia-l4" },
      { disk: "hyperdisk-balanced 5000" },
    ]);
  });

  test("a preview with a refresh is empty", async () => {
    expect((await stack.preview("--refresh")).everyChange).toEqual([]);
  });

  test("the pools go", async () => {
    stack.set({ pools: undefined, rebuild: { "t4-1": undefined } });
    await stack.up();
    expect(Object.keys(await placement()).filter((name) => /t4|l4|db/.test(name))).toEqual([]);
  });

  endsOnEmptyPreview(stack);
}
