#!/usr/bin/env bash
# Leaves out the confinement that a container cannot give, and lets libvirt change the container's own network.
set -eu
printf '%s\n' 'namespaces = []' 'cgroup_controllers = []' 'security_driver = "none"' 'remember_owner = 0' \
  'max_core = 0' >/etc/libvirt/qemu.conf
[[ -d /run/writable ]] && exit
mkdir -p /run/writable/{sys,proc}
mount -t sysfs sysfs /run/writable/sys
mount -t proc proc /run/writable/proc
for path in /sys/devices/virtual/net /proc/sys/net; do mount --bind "/run/writable$path" $path; done
