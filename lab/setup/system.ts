// The programs that the lab takes from the machine's own packages.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "../shell";

const PACKAGE_OF: Record<string, string> = {
  mmdebstrap: "mmdebstrap",
  "systemd-nspawn": "systemd-container",
  ip: "iproute2",
  nft: "nftables",
  "nfs-cp": "libnfs-utils",
  "ssh-keygen": "openssh-client",
  openssl: "openssl",
  curl: "curl",
  xorriso: "xorriso",
  cpio: "cpio",
  xz: "xz-utils",
  "/usr/share/keyrings/debian-archive-keyring.gpg": "debian-archive-keyring",
};

function has(program: string): boolean {
  return ["/", ...(process.env.PATH ?? "").split(delimiter)].some((folder) => existsSync(join(folder, program)));
}

let installed: Promise<void> | undefined;

export function ensureSystemPackages(): Promise<void> {
  return (installed ??= installMissing());
}

async function installMissing(): Promise<void> {
  const missing = Object.entries(PACKAGE_OF).flatMap(([program, name]) => (has(program) ? [] : [name]));
  if (missing.length === 0) return;
  if (!has("apt-get")) throw new Error(`Install what Debian calls ${missing.join(", ")}, and try again.`);
  console.error(`lab: installing ${missing.join(", ")}`);
  const options = { timeout: 600_000, env: { DEBIAN_FRONTEND: "noninteractive" } };
  const apt = ["apt-get", "-qq", "--option=DPkg::Lock::Timeout=300"];
  // An unrelated source that is down must not stop the lab. The install says if anything is missing.
  await run([...apt, "update"], { ...options, reject: false });
  await run([...apt, "install", "--no-install-recommends", ...missing], options);
}
