// The stack has the pool `db`, of one machine with one data volume.
import { askCloud } from "../../../lab/cloud";
import { eventually } from "../../../lab/shell";
import { inLongRun } from "../support/long";
import { leftovers, machine, nodes, onBastion, placement, world } from "../support/machines";
import { expectDataIntact } from "./data";

/** With its taint, the cluster is one of a single worker, and so may lose this pool. */
export const DB = { db: { taints: ["db:NoSchedule"], dataVolumes: { sizeGb: 3 } } };

const volumeOf = async (name) => {
  const { id } = await machine(name);
  return (await world()).volumes.find((volume) => volume.machine === id).id;
};

export function forcedReplacement(stack) {
  test("the engine itself refuses to replace the NFS volume", async () => {
    const urn = await stack.urnOf(":Volume::ocp-nfs");
    const { failed, output } = await stack.attempt(["up", "--yes", "--skip-preview", "--replace", urn]);
    expect([failed, output]).toEqual([true, expect.stringContaining("may not be replaced")]);
    await expectDataIntact();
  });
}

/** It removes the pool, and `returningMachine` brings that back. */
export function keptVolumes(stack) {
  inLongRun("the report", () => {
    test("lists the volume that a removed pool would leave", async () => {
      const report = await stack.with({ pools: undefined }, () => stack.report());
      expect(report).toMatchObject({ verdict: "disruptive", kept: ["db-0-data-0"] });
    });
  });

  test("a pool that is removed leaves its volume, which status lists", async () => {
    const id = await volumeOf("db-0");
    stack.set({ pools: undefined });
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
    stack.set({ pools: DB });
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
