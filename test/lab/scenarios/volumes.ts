// The stack has the pool `db`, of one machine with one data volume.
import { askCloud } from "../../../lab/cloud";
import { eventually } from "../../../lab/shell";
import { leftovers, machine, nodes, onBastion, placement, world } from "../support/machines";

const volumeOf = async (name) => {
  const { id } = await machine(name);
  return (await world()).volumes.find((volume) => volume.machine === id).id;
};

export function keptVolumes(stack) {
  test("renaming a pool onto its own addresses is refused before any change", async () => {
    const { output, everyChange } = await stack.with({ pools: { db: undefined, ml: { count: 1 } } }, () =>
      stack.failingUp(),
    );
    expect([everyChange, output]).toEqual([
      [],
      expect.stringMatching(/pools\.ml +would give ml-0 the address .* which db-0 has/),
    ]);
  });

  test("a pool that is removed leaves its volume, which the report and status list", async () => {
    const id = await volumeOf("db-0");
    stack.set({ pools: undefined });
    expect(await stack.report()).toMatchObject({ verdict: "disruptive", kept: ["db-0-data-0"] });
    await stack.up();
    expect([await machine("db-0"), (await world()).volumes.find((volume) => volume.id === id)?.machine]).toEqual([
      undefined,
      null,
    ]);
    const { keptVolumes } = JSON.parse((await stack.shiftyard("status", "--json")).stdout);
    expect(keptVolumes).toEqual([{ name: "ocp-db-0-data-0", machine: "db-0", sizeGb: 3, id }]);
  });
}

export function lostStateVolume(stack) {
  test("a state volume that the cloud has lost is made again from Pulumi's state", async () => {
    const [{ backupVolumeId, kubeconfig, adminPassword }, before] = [await stack.outputs(), await placement()];
    await askCloud("lose-volume", backupVolumeId);
    await eventually("the disk to go", 60, () => onBastion(`! ls /dev/disk/by-id/*${backupVolumeId.slice(4)}`));
    await stack.up("--refresh");
    const outputs = await stack.outputs();
    expect(outputs).toMatchObject({
      kubeconfig,
      adminPassword,
      backupVolumeId: expect.not.stringMatching(backupVolumeId),
    });
    expect(await placement()).toEqual(before);
    expect(await onBastion("oc get nodes; /usr/local/sbin/shiftyard-backup")).toMatch(/master-2.*backups\/etcd-/s);
  });
}

export function returningMachine(stack) {
  test("a machine that a killed update has left in the cloud is named, with the command that clears it", async () => {
    stack.set({ pools: { db: { dataVolumes: { sizeGb: 3 } } } });
    const killed = stack.spawn(["up", "--yes", "--skip-preview"], { reject: false });
    const { id } = await eventually("the machine", 300, () => machine("db-0"));
    killed.kill("SIGKILL");
    await stack.spawn(["cancel", "--yes"]);
    const { failed, output } = await stack.attempt(["preview"]);
    const command = `aws ec2 terminate-instances --region us-east-1 --instance-ids ${id}`;
    expect([failed, output]).toEqual([true, expect.stringContaining(command)]);
    await askCloud("terminate", id);
  });

  test("then it joins, with the restored Ignition file, and gets its volume back", async () => {
    const [{ id }] = (await stack.outputs()).keptVolumes;
    await stack.up();
    expect(await nodes()).toContain("db-0");
    expect([await volumeOf("db-0"), (await stack.outputs()).keptVolumes]).toEqual([id, []]);
  });
}

export function destroyKeeps(stack) {
  test("destroy leaves the NFS volume, the backups and the data volume, and nothing else", async () => {
    const [{ nfsVolumeId, backupVolumeId }, data] = [await stack.outputs(), await volumeOf("db-0")];
    await stack.destroy();
    expect(await leftovers()).toEqual([nfsVolumeId, backupVolumeId, data].sort());
  });
}
