// A pool on AWS with GPUs, an instance profile, security groups and root disks of its own.
import { askCloud } from "../../../lab/cloud";
import { machine, nodes, placement } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

const optionsOf = async (name) => askCloud("options", (await machine(name)).id);
const ofMachines = (changes) => changes.filter((change) => / (Instance|NetworkInterface) /.test(change));

export function awsPoolOptions(stack) {
  const gpu = { count: 2, size: "g5.xlarge", taints: ["gpu=yes:NoSchedule"], diskType: "io2", diskIops: 4000 };
  let groups;

  beforeAll(async () => {
    const { network } = await machine("bastion");
    groups = [await askCloud("new-group", network), await askCloud("new-group", network)];
    for (const name of ["first", "second"]) await askCloud("new-profile", name);
  });

  test("the preview refuses a group and a profile that do not exist", async () => {
    const wrong = { ...gpu, securityGroups: [groups[0], "sg-0123456789abcdef0"], instanceProfile: "third" };
    const { output } = await stack.with({ pools: { gpu: wrong } }, () => stack.attempt(["preview"]));
    expect(output).toMatch(/has 2 problems/);
    expect(output).toMatch(
      /pools\.gpu\.securityGroups +has sg-0123456789abcdef0, which this account and region do not/,
    );
    expect(output).toMatch(/pools\.gpu\.instanceProfile +is third, but this account has no such instance profile/);
  });

  test("the pool's machines get its options, and the workers take a group in place", async () => {
    const before = await placement();
    const shared = { securityGroups: [groups[0]], instanceProfile: "first" };
    stack.set({ pools: { gpu: { ...gpu, ...shared } }, workers: { securityGroups: [groups[0]] } });
    await stack.up();
    expect(await placement()).toMatchObject(before);
    expect(await nodes()).toEqual(expect.arrayContaining(["gpu-0", "gpu-1"]));
    const joined = expect.arrayContaining([groups[0]]);
    expect(await optionsOf("gpu-0")).toEqual({ disk: "io2 4000", profile: "first", groups: joined });
    expect(await optionsOf("worker-0")).toEqual({ disk: "gp3 3000", profile: null, groups: joined });
  });

  test("a preview with a refresh is empty", async () => {
    expect((await stack.preview("--refresh")).everyChange).toEqual([]);
  });

  test("groups and a profile change in place, and the disk only on a rebuilt machine", async () => {
    const edits = { securityGroups: [groups[1]], instanceProfile: "second", diskType: "gp3", diskIops: 6000 };
    stack.set({ pools: { gpu: edits }, workers: { securityGroups: undefined }, rebuild: { "gpu-1": 1 } });
    expect(ofMachines((await stack.up()).changes)).toEqual([
      "replace Instance ocp-gpu-1",
      "update Instance ocp-gpu-0",
      ...["gpu-0", "gpu-1", "worker-0", "worker-1"].map((name) => `update NetworkInterface ocp-${name}`),
    ]);
    const edited = { profile: "second", groups: expect.arrayContaining([groups[1]]) };
    expect(await optionsOf("gpu-0")).toEqual({ ...edited, disk: "io2 4000" });
    expect(await optionsOf("gpu-1")).toEqual({ ...edited, disk: "gp3 6000" });
    expect((await optionsOf("worker-0")).groups).toHaveLength(1);
  });

  test("a profile that leaves the settings stays on the machines that have it", async () => {
    stack.set({ pools: { gpu: { instanceProfile: undefined } } });
    expect(ofMachines((await stack.preview()).changes)).toEqual([]);
  });

  test("the pool goes", async () => {
    stack.set({ pools: undefined, rebuild: { "gpu-1": undefined } });
    await stack.up();
    expect(await nodes()).not.toContain("gpu-0");
    for (const id of groups) await askCloud("delete-group", id);
    for (const name of ["first", "second"]) await askCloud("delete-profile", name);
  });

  endsOnEmptyPreview(stack);
}
