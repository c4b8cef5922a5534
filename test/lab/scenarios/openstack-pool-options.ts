// A pool on OpenStack with security groups and boot volumes of its own.
import { askCloud } from "../../../lab/cloud";
import { nodes, placement, server } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

async function optionsOf(name) {
  const { security_groups, "os-extended-volumes:volumes_attached": attached } = await server(name);
  const { volume } = await askCloud("get", `volumev3/volumes/${attached[0].id}`);
  return { groups: security_groups.map((group) => group.name).sort(), disk: volume.volume_type };
}

export function openstackPoolOptions(stack) {
  const db = { count: 1, taints: ["db=yes:NoSchedule"], diskGb: 100, diskType: "gold", securityGroups: ["default"] };
  const openstack = { bootFromVolume: true, bootVolumeType: "silver" };

  test("the preview refuses a group and a volume type that the project lacks", async () => {
    const pools = { db: { ...db, diskType: "golt", securityGroups: ["defualt"] } };
    const { output } = await stack.with({ openstack, pools }, () => stack.attempt(["preview"]));
    expect(output).toMatch(/pools\.db\.securityGroups +is "defualt", but this project's security groups are: default/);
    expect(output).toMatch(/pools\.db\.diskType +is "golt", but this project's volume types are/);
  });

  test("the pool's machine boots from its own type of volume, and joins its group", async () => {
    const before = await placement();
    stack.set({ openstack, pools: { db } });
    await stack.up();
    expect(await placement()).toMatchObject(before);
    expect(await nodes()).toContain("db-0");
    expect(await optionsOf("db-0")).toEqual({ groups: ["default", "ocp-nodes"], disk: "gold" });
  });

  test("a group is left in place, and another type passes the machine by", async () => {
    stack.set({ pools: { db: { diskType: "silver", securityGroups: undefined } } });
    const { changes } = await stack.up();
    expect(changes.filter((change) => !/ Command /.test(change))).toEqual(["update Port ocp-db-0"]);
    expect(await optionsOf("db-0")).toEqual({ groups: ["ocp-nodes"], disk: "gold" });
  });

  test("a preview with a refresh is empty", async () => {
    expect((await stack.preview("--refresh")).everyChange).toEqual([]);
  });

  test("the pool goes", async () => {
    stack.set({ openstack: { bootFromVolume: undefined, bootVolumeType: undefined }, pools: undefined });
    await stack.up();
    expect(await nodes()).not.toContain("db-0");
  });

  endsOnEmptyPreview(stack);
}
