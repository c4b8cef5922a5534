// Joins libvirt on a nested host to the lab: while it runs a domain, a stand-in node is on that domain's bridge.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasFault } from "../faults";
import { connectGuest, disconnectGuest } from "../network/router";
import { bootGuest } from "../openshift/boot-node";
import { readIgnition } from "../openshift/live-iso";
import { inLab } from "../places";
import { run } from "../shell";
import type { LabMachine } from "../world";
import type { Running } from "./running";

export class Guest {
  private booted?: { qemu: string; node?: Running };

  constructor(private readonly host: LabMachine) {}

  /** `root` is the host's file system. */
  async tend(root: string): Promise<void> {
    const kvm = join(root, "dev/kvm");
    if (!hasFault("no-kvm") && !existsSync(kvm)) await run(["cp", "--archive", "/dev/null", kvm]);

    const folder = join(root, "run/libvirt/qemu");
    const file = existsSync(folder) && readdirSync(folder).find((name) => name.endsWith(".xml"));
    const status = file ? readFileSync(join(folder, file), "utf8") : "";
    const qemu = /<domstatus state='running'.* pid='(\d+)'/.exec(status)?.[1];
    if (qemu === this.booted?.qemu) return;
    await this.stop();
    if (qemu) this.booted = { qemu };
    if (this.booted) this.booted.node = await this.boot(root, status);
  }

  async stop(): Promise<void> {
    const node = this.booted?.node;
    this.booted = undefined;
    if (!node) return;
    await node.stop();
    await disconnectGuest(this.host.id);
  }

  private async boot(root: string, domain: string): Promise<Running> {
    const find = (pattern: RegExp): string => pattern.exec(domain)?.[1] ?? "";
    // What an install writes to the disk is kept beside it, for as long as that file lives.
    const { ino, birthtimeMs } = statSync(join(root, find(/<source file='([^']+\.qcow2)'/)));
    const installed = inLab("guests", `${ino}-${birthtimeMs}.ign`);
    const blank = !existsSync(installed);
    if (blank) {
      mkdirSync(inLab("guests"), { recursive: true });
      writeFileSync(installed, await readIgnition(join(root, find(/<source file='([^']+\.iso)'/))));
    }
    const namespace = await connectGuest(this.host.id, find(/ bridge='([^']+)'/), find(/<mac address='([^']+)'/));
    return bootGuest(namespace, installed, blank);
  }
}
