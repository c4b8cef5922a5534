// A Debian machine: real systemd, cloud-init and sshd in a container. Its disk survives a stop.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasFault } from "../faults";
import { trustedKeyFiles } from "../internet/signatures";
import { resolvConf } from "../network/router";
import { PartRunner } from "../openshift3/part";
import { inLab, SHARED_ON_HOSTS } from "../places";
import { image } from "../setup/image";
import { centos } from "../setup/openshift3";
import { daemon, isRunning, run } from "../shell";
import type { LabMachine } from "../world";
import { inNewCgroup } from "./cgroups";
import { put, seedCloudInit, seedGoogle } from "./first-boot";
import { Guest } from "./guest";
import type { Running } from "./running";

/** They need the kernel's NFS server or client. Ganesha's own unit gives way to the one in image/. */
const MASKED = ["nfs-ganesha", "nfs-ganesha-lock", "nfs-mountd", "nfs-idmapd", "nfsdcld", "nfs-blkmap", "rpc-statd"];

const BACKPORTS = "Types: deb\nURIs: http://deb.debian.org/debian\nSuites: bookworm-backports\nComponents: main\n";

export async function bootHost(machine: LabMachine): Promise<Running> {
  const [root = "", upper = "", work = ""] = ["root", "upper", "work"].map((name) =>
    inLab("machines", machine.id, name),
  );
  if (!existsSync(root)) {
    for (const folder of [root, upper, work]) mkdirSync(folder, { recursive: true });
    const layers = `lowerdir=${(machine.system === "centos" ? centos : image).folder}/root,upperdir=${upper},workdir=${work}`;
    await run(["mount", "-t", "overlay", "overlay", "-o", layers, root]);
    seed(root, machine);
  }
  const container = daemon(
    [
      ...inNewCgroup(inLab(), randomUUID()),
      ...["systemd-nspawn", "--boot", "--quiet", "--register=no", "--keep-unit", "--console=pipe", "--resolv-conf=off"],
      ...[`--machine=${machine.id}`, `--directory=${root}`, `--network-namespace-path=/run/netns/${machine.id}`],
      ...[`--bind=${inLab("shared")}:${SHARED_ON_HOSTS}`, `--bind-ro=${process.execPath}:/opt/node`],
      "--capability=CAP_NET_ADMIN",
      "--system-call-filter=open_by_handle_at",
    ],
    inLab("logs", `${machine.name}.log`),
  );
  const init = (): string | undefined => {
    if (!isRunning(container)) return undefined;
    const children = readFileSync(`/proc/${container.pid}/task/${container.pid}/children`, "utf8").trim().split(" ");
    return children.find((pid) => existsSync(`/proc/${pid}/root/run/systemd/system`));
  };
  const guest = machine.google?.nests
    ? new Guest(machine)
    : machine.system === "centos"
      ? new PartRunner(machine)
      : undefined;
  let announced: string | undefined;
  const reach = (): string | undefined => {
    const pid = init();
    if (pid && pid !== announced) writeFileSync(inLab("machines", machine.id, "pid"), (announced = pid));
    return pid && `/proc/${pid}/root`;
  };
  return {
    root: reach,
    async tend(): Promise<void> {
      const inside = reach();
      if (inside) await guest?.tend(inside);
    },
    hasPoweredOff: () => !isRunning(container),
    async stop(): Promise<void> {
      await guest?.stop();
      if (!isRunning(container)) return;
      const pid = init();
      process.kill(pid ? Number(pid) : -Number(container.pid), "SIGKILL");
      await once(container, "exit");
    },
  };
}

function seed(root: string, machine: LabMachine): void {
  cpSync(join(__dirname, "image"), root, { recursive: true });
  if (machine.system !== "debian") cpSync(join(__dirname, machine.system), root, { recursive: true });
  put(root, {
    ...trustedKeyFiles(),
    "etc/resolv.conf": resolvConf(machine),
    "etc/hosts": "127.0.0.1 localhost\n",
    "etc/apt/sources.list": "deb [trusted=yes] http://deb.debian.org/debian ./\n",
  });
  // A cloud image lists the backports of its release, which the lab's mirror no longer has.
  if (machine.system === "debian" && !hasFault("first-release")) {
    put(root, { "etc/apt/sources.list.d/debian.sources": BACKPORTS });
  }
  (machine.google ? seedGoogle : seedCloudInit)(root, machine);
  // The lab's authority stands for the public ones.
  const authority = readFileSync(inLab("internet/ca.crt"));
  writeFileSync(join(root, "usr/local/share/ca-certificates/lab.crt"), authority);
  appendFileSync(join(root, "etc/ssl/certs/ca-certificates.crt"), authority);
  for (const unit of MASKED) symlinkSync("/dev/null", join(root, `etc/systemd/system/${unit}.service`));
}
