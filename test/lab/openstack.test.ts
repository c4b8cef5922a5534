// A cluster on OpenStack, in a new network, whose install the first release began.
import { askCloud } from "../../lab/cloud";
import { ADDRESSES } from "../../lab/places";
import { exposure } from "./scenarios/bastion";
import { adoption, destroyWithDeadBastion } from "./scenarios/destroy";
import { edits, volumeRefusal } from "./scenarios/edits";
import { failedResize } from "./scenarios/failed-changes";
import { bootstrapDeletion, installed, previewElsewhere } from "./scenarios/install";
import { lostBastion } from "./scenarios/lost-bastion";
import { openHalfInstalled } from "./scenarios/migration";
import { disks } from "./scenarios/openstack-disks";
import { guards } from "./scenarios/openstack-guards";
import { mistakes } from "./scenarios/openstack-mistakes";
import { openstackPoolOptions } from "./scenarios/openstack-pool-options";
import { serverInError } from "./scenarios/openstack-server-states";
import { rollingWorkers } from "./scenarios/rolling-update";
import { stopAndStart } from "./scenarios/stop-and-start";
import { eusUpgrade } from "./scenarios/upgrade";
import { leftovers, machine, onBastion, openPorts, server, world } from "./support/machines";
import { longScenario, scenario } from "./support/scenario";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("openstack");

const NEWER = {
  bastion: { image: "debian-12-newer" },
  coreosImage: "rhcos-newer",
  // This is the same type, by its name.
  nfs: { type: "gold" },
};

const NEXT = {
  baseDomain: "nip.io",
  dns: undefined,
  nfs: { onDestroy: "delete" },
  openstack: { bootFromVolume: true, bootVolumeType: "silver", floatingIps: ["bastion", "masters"] },
  masters: { count: 1, size: "diskless", zones: ["az3"] },
};

// OpenStack reads a type back as its name, so this stack gives the ID.
beforeAll(async () => {
  const { volume_types } = await askCloud("get", "volumev3/types");
  stack.set({ nfs: { type: volume_types.find(({ name }) => name === "gold").id } });
});

scenario("mistakes", () => mistakes(stack));

describe("the install", () => {
  openHalfInstalled(stack);
  installed(stack);
  bootstrapDeletion(stack);
  previewElsewhere(stack);
  exposure();

  test("the masters are in one anti-affinity group, each in its own zone", async () => {
    const masters = (await stack.outputs()).machines.filter(({ role }) => role === "master");
    const { server_groups } = await askCloud("get", "compute/os-server-groups");
    expect(server_groups.map(({ policies, members }) => [policies, members.sort()])).toEqual([
      [["soft-anti-affinity"], masters.map(({ id }) => id).sort()],
    ]);
    expect(masters.map(({ zone }) => zone)).toEqual(["az1", "az2", "az3"]);
  });

  test("the bastion's DNS answers both ways, forwards the rest, and has dropped the bootstrap node", async () => {
    const names = ["api.ocp.example.com", "10.0.0.20", "quay.io", "bootstrap.ocp.example.com"];
    expect((await onBastion(`getent hosts ${names.join(" ")} | tr -s ' '`, { reject: false })).split("\n")).toEqual([
      "10.0.0.16 api.ocp.example.com",
      "10.0.0.20 master-0.ocp.example.com",
      `${ADDRESSES.web} quay.io`,
    ]);
  });
});

scenario("guards", () => guards(stack, "gold"));
scenario("refusal", () => volumeRefusal(stack, { zones: ["az2", "az1", "az3"], type: "silver" }));
scenario("edits", () => edits(stack, NEWER));
scenario("disks", () => disks(stack));
longScenario("pool-options", () => openstackPoolOptions(stack));
scenario("upgrade", () => {
  eusUpgrade(stack);

  test("the image that the machines were made from stays beside the new one", async () => {
    const uploads = (await world()).others.filter((name) => name.startsWith("coreos-"));
    expect(uploads.sort()).toEqual(["coreos-4.20.33.ocp.example.com", "coreos-4.22.9.ocp.example.com"]);
  });
});
scenario("server-states", () => serverInError(stack));
scenario("rolling-workers", () => {
  failedResize(stack, { size: "m1.2xlarge" });
  rollingWorkers(stack, { size: "m1.2xlarge", image: "rhcos-newer" });
});
scenario("stop-and-start", () => stopAndStart(stack));
scenario("lost-bastion", () => lostBastion(stack));
scenario("destroy", () => destroyWithDeadBastion(stack));
scenario("next-cluster", () => {
  adoption(stack, () => NEXT);

  test("that cluster is named after its floating IP, boots from volumes, and lets admins in to its master", async () => {
    const { apiUrl, bastionAddress, machines } = await stack.outputs();
    expect(apiUrl).toBe(`https://api.next.${bastionAddress}.nip.io:6443`);
    const { image, "OS-EXT-AZ:availability_zone": zone } = await server("master-0");
    expect([image, zone]).toEqual(["", "az3"]);
    const { publicAddress } = await machine("master-0");
    expect(machines.find(({ name }) => name === "master-0").publicAddress).toBe(publicAddress);
    expect(await openPorts(publicAddress, ADDRESSES.operator, [22, 6443, 22623])).toEqual([22]);
    expect((await world()).others.filter((name) => name.startsWith("coreos-"))).toHaveLength(1);
  });

  test("with onDestroy delete, destroy leaves only the first cluster's backups", async () => {
    await stack.destroy();
    expect([await leftovers(), (await world()).volumes]).toMatchObject([{ length: 1 }, [{ sizeGb: 20 }]]);
  });
});
