import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setFault } from "../../../lab/faults";
import { inLab } from "../../../lab/places";
import { programs } from "../../../lab/setup/conda";
import { daemon, eventually, run } from "../../../lab/shell";
import { oc, onBastion } from "../support/machines";

export const keptBackups = async () => (await onBastion("ls /srv/shiftyard/backups")).split("\n");
const etcdctl = (args, options) => run([join(programs.folder, "bin/etcdctl"), ...args], options);

export function backups(stack) {
  test("a backup that is downloaded restores with the real etcdctl, and has what the cluster had", async () => {
    const cwd = inLab("tmp/restore");
    mkdirSync(cwd);
    await oc(["create", "configmap", "backed-up", "--from-literal=text=in the snapshot"]);
    const { stdout: path } = await stack.shiftyard("backup", "--out", cwd);
    expect(statSync(path).mode & 0o777).toBe(0o600);
    await run(["tar", "-xzf", path], { cwd });
    await etcdctl(
      ["snapshot", "restore", readdirSync(cwd).find((name) => name.startsWith("snapshot_")), "--data-dir=data"],
      { cwd },
    );

    const url = "http://127.0.0.1:12379";
    const flags = [
      `--listen-client-urls=${url}`,
      `--advertise-client-urls=${url}`,
      "--listen-peer-urls=http://127.0.0.1:12380",
    ];
    const restored = daemon(
      [join(programs.folder, "bin/etcd"), "--data-dir=data", ...flags],
      inLab("logs/restored.log"),
      { cwd },
    );
    const read = () => etcdctl([`--endpoints=${url}`, "get", "/registry/configmaps/default/backed-up"]);
    expect(await eventually("the restored etcd", 60, read).finally(() => restored.kill())).toContain("in the snapshot");
  });

  test("a backup that is torn or interrupted takes no good one's place, and the next one works", async () => {
    const before = await keptBackups();
    setFault("snapshot-torn", true);
    const failure = await stack.shiftyard("backup", "--out", inLab("tmp/torn")).catch((error) => error);
    setFault("snapshot-torn", false);
    expect(failure.stderr).toMatch(/does not match its checksum.*The earlier ones stay/s);
    await onBastion(
      "shiftyard=/usr/local/sbin/shiftyard-backup; $shiftyard & until [ -e /srv/shiftyard/backups/.draft ]; do :; done; kill -9 $!",
    );
    expect(await keptBackups()).toEqual(before);
    await stack.shiftyard("backup", "--out", inLab("tmp/whole"));
    expect(readFileSync(inLab("tmp/whole")).length).toBeGreaterThan(1000);
  });
}
