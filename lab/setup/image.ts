// A Debian 12 system like the cloud's own, and a package mirror with what the product installs on it.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { part } from "./part";

export const LIKE_THE_CLOUD_IMAGE =
  "systemd-sysv dbus cloud-init openssh-server sudo iproute2 procps ca-certificates curl apt-utils netbase";
/** It stands in for the kernel's NFS server, which a container cannot run. */
const GANESHA = "nfs-ganesha nfs-ganesha-vfs";
const MIRRORED = [
  "ansible-core python3-cryptography xfsprogs haproxy nginx nfs-kernel-server bind9 dnsmasq firewalld",
  "squid chrony keepalived docker-registry unattended-upgrades",
  "libvirt-daemon-system libvirt-clients qemu-system-x86 qemu-utils dnsmasq-base iptables xorriso cpio libxml2-utils",
].join(" ");

const FILL_MIRROR = [
  `apt-get -qq install --download-only --no-install-recommends ${MIRRORED}`,
  "mkdir /mirror /extracted && mv /var/cache/apt/archives/*.deb /mirror",
  "cd /mirror && apt-ftparchive packages . > Packages && apt-ftparchive release . > ../Release && mv ../Release .",
  "cd /extracted && apt-get -qq download ignition busybox-static",
  "dpkg-deb --extract ignition_*.deb . && dpkg-deb --extract busybox-static_*.deb .",
].join(" && ");

export const image = part("image", [LIKE_THE_CLOUD_IMAGE, GANESHA, FILL_MIRROR], async (folder, step) => {
  mkdirSync(folder);
  await step([
    "mmdebstrap",
    "--mode=root",
    "--variant=minbase",
    "--dpkgopt=force-unsafe-io",
    `--include=${LIKE_THE_CLOUD_IMAGE} ${GANESHA}`,
    `--customize-hook=rm -f "$1"/var/cache/apt/archives/*.deb && chroot "$1" sh -c '${FILL_MIRROR}'`,
    '--customize-hook=mv "$1/mirror" "$1/extracted" "$1/.." && rm "$1"/etc/ssh/ssh_host_*',
    "bookworm",
    join(folder, "root"),
  ]);
});

export const IGNITION_VALIDATE = join(image.folder, "extracted/usr/bin/ignition-validate");
/** The nodes' DHCP client. */
export const BUSYBOX = join(image.folder, "extracted/bin/busybox");
