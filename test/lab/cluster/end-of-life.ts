import { askAws } from "../../../lab/aws";
import { leftovers, machine, nodes, onBastion, placement, world } from "../support/machines";
import { expectDataIntact } from "./data";

export function endOfLife(stack) {
  let volumeId;

  test("replacing the bastion would take no node or volume with it", async () => {
    const { urn } = (await stack.resources()).find((resource) => resource.urn.endsWith(":Instance::ocp-bastion"));
    const { changes } = await stack.preview("--replace", urn);
    expect(changes.filter((change) => !/^replace (Command|VolumeAttachment)/.test(change))).toEqual([
      "replace Instance ocp-bastion",
    ]);
  });

  test("a lost bastion comes back with its address, the data and the cluster's identity", async () => {
    const [{ kubeconfig, bastionAddress, nfsVolumeId }, before] = [await stack.outputs(), await placement()];
    await askAws("terminate", (await machine("bastion")).id);
    await stack.up("--refresh");
    expect(await stack.outputs()).toMatchObject({ kubeconfig, bastionAddress, nfsVolumeId });
    expect(await placement()).toEqual({ ...before, "ocp-bastion": expect.stringMatching(/ 10\.0\.3\.4$/) });
    expect(await nodes()).toEqual(["master-0", "master-1", "master-2", "worker-0", "worker-1"]);
    expect(await onBastion("cat /etc/haproxy/haproxy.cfg; ls /srv/shiftyard/ignition")).not.toContain("bootstrap");
    await expectDataIntact();
    volumeId = nfsVolumeId;
  });

  test("an up that needs a dead bastion stops before it changes anything, and names adminCidrs", async () => {
    await onBastion("systemctl stop ssh; ip link set eth0 down");
    const { output, everyChange } = await stack.with({ workers: { count: 3 } }, () => stack.failingUp());
    expect(output).toMatch(/Cannot reach the bastion.*adminCidrs.*Nothing was changed/s);
    expect(everyChange).toEqual([]);
  });

  test("destroy works with the bastion dead, and leaves only the kept volume", async () => {
    await stack.destroy();
    expect(await leftovers()).toEqual([volumeId]);
  });

  test("a new cluster, of one arm64 master, adopts the volume with its data, and then grows it", async () => {
    stack.set({
      architecture: "arm64",
      version: "5.0.1",
      bastion: undefined,
      masters: { count: 1 },
      workers: { count: 0 },
    });
    stack.set({ name: "next", nfs: { volumeId, sizeGb: 16, onDestroy: "refuse" }, tags: { team: "other" } });
    expect((await stack.up()).changes).toContain("import Volume next-nfs");
    expect((await stack.outputs()).nfsVolumeId).toBe(volumeId);
    expect(await nodes()).toEqual(["master-0"]);
    await stack.up();
    expect((await world()).volumes.find(({ id }) => id === volumeId).sizeGb).toBe(16);
    await expectDataIntact();
  });

  test("with onDestroy refuse, destroy deletes nothing", async () => {
    const before = await leftovers();
    const { failed, output } = await stack.attempt(["destroy", "--yes"]);
    expect([failed, output]).toEqual([true, expect.stringContaining("protect")]);
    expect(await leftovers()).toEqual(before);
  });

  test("after a destroy that spares the volume, the old cluster is not taken for installed", async () => {
    stack.set({ nfs: { sizeGb: 16, onDestroy: "refuse" } });
    await stack.destroy("--exclude-protected");
    const { changes } = await stack.preview();
    expect(changes).toContain("create Instance next-bootstrap");
    expect(changes.filter((change) => change.endsWith("Volume next-nfs"))).toEqual([]);
  });
}
