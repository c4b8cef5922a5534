// How a machine gets its user data: from cloud-init, or from Google's guest environment.
import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { LabMachine } from "../world";

export function put(root: string, files: Record<string, string>, mode: number = 0o644): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    rmSync(join(root, path), { force: true });
    writeFileSync(join(root, path), text, { mode });
  }
}

export function seedCloudInit(root: string, { id, userData }: LabMachine): void {
  const seed = { "meta-data": `instance-id: ${id}\n`, "network-config": "config: disabled\n", "user-data": userData };
  put(join(root, "var/lib/cloud/seed/nocloud"), seed, 0o600);
}

/** Google's images have no cloud-init, and name the machine in its hosts file. */
export function seedGoogle(root: string, { name, address, userData, google }: LabMachine): void {
  cpSync(join(__dirname, "gce"), root, { recursive: true });
  rmSync(join(root, "usr/bin/cloud-init"));
  put(root, {
    "etc/cloud/cloud-init.disabled": "",
    "etc/hostname": `${name}\n`,
    "etc/hosts": `127.0.0.1 localhost\n${address} ${name}.c.lab.internal ${name}\n`,
  });
  put(root, { "var/lib/google/startup-script": userData }, 0o700);
  if (google?.twoFactor) {
    const methods = "KbdInteractiveAuthentication yes\nAuthenticationMethods publickey,keyboard-interactive\n";
    put(root, { "etc/ssh/sshd_config.d/00-oslogin.conf": methods });
  }
  const unit = "google-startup-scripts.service";
  symlinkSync(`../${unit}`, join(root, "etc/systemd/system/multi-user.target.wants", unit));
}
