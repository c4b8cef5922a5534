// The guest and its network. Every value in them is a number or a DNS name, so none needs escaping.
import { prefixOf } from "../cidr";
import { digest } from "../digest";
import { GUEST, GUEST_NETWORK, type NestedPlan } from "../nested/plan";

/** libvirt takes a definition for an update only if it has the old one's UUID. */
function uuidOf(...parts: string[]): string {
  return digest(parts).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}

/**
 * Its dnsmasq answers the host too. The cluster's own domain has no wildcard: pods search that domain, and would find
 * every name in it.
 */
export function renderLibvirtNetwork({ names, nested }: NestedPlan): string {
  const hostnames = nested.hostnames.map((hostname) => `      <hostname>${hostname}</hostname>\n`);
  return `<network xmlns:dnsmasq="http://libvirt.org/schemas/network/dnsmasq/1.0">
  <name>${GUEST_NETWORK.name}</name>
  <uuid>${uuidOf("network", names.domain)}</uuid>
  <forward mode="nat"/>
  <bridge name="shiftyard0" stp="off"/>
  <mtu size="${GUEST_NETWORK.mtu}"/>
  <domain name="${names.domain}" localOnly="yes"/>
  <dns>
    <host ip="${GUEST.address}">
${hostnames.join("")}    </host>
  </dns>
  <ip address="${GUEST_NETWORK.gateway}" prefix="${prefixOf(GUEST_NETWORK.cidr)}">
    <dhcp>
      <host mac="${GUEST.mac}" name="${GUEST.name}" ip="${GUEST.address}"/>
    </dhcp>
  </ip>
  <dnsmasq:options>
    <dnsmasq:option value="listen-address=127.0.0.1"/>
    <dnsmasq:option value="local=/${names.apps}/"/>
    <dnsmasq:option value="address=/${names.apps}/${GUEST.address}"/>
  </dnsmasq:options>
</network>
`;
}

/** It boots from the ISO only while its disk is blank. The ISO is deleted after the install. */
export function renderLibvirtDomain({ name, names, nested: { guest } }: NestedPlan): string {
  return `<domain type="kvm">
  <name>${name}</name>
  <uuid>${uuidOf("domain", names.domain)}</uuid>
  <memory unit="MiB">${guest.memoryMb}</memory>
  <vcpu>${guest.vcpus}</vcpu>
  <os>
    <type arch="x86_64" machine="q35">hvm</type>
  </os>
  <features>
    <acpi/>
    <apic/>
  </features>
  <cpu mode="host-passthrough"/>
  <clock offset="utc"/>
  <on_reboot>restart</on_reboot>
  <devices>
    <disk type="file" device="disk">
      <driver name="qemu" type="qcow2" cache="none" discard="unmap"/>
      <source file="${GUEST.disk}"/>
      <target dev="vda" bus="virtio"/>
      <boot order="1"/>
    </disk>
    <disk type="file" device="cdrom">
      <driver name="qemu" type="raw"/>
      <source file="${GUEST.iso}" startupPolicy="optional"/>
      <target dev="sda" bus="sata"/>
      <readonly/>
      <boot order="2"/>
    </disk>
    <interface type="network">
      <source network="${GUEST_NETWORK.name}"/>
      <mac address="${GUEST.mac}"/>
      <model type="virtio"/>
    </interface>
    <serial type="pty"/>
    <video>
      <model type="vga"/>
    </video>
    <rng model="virtio">
      <backend model="random">/dev/urandom</backend>
    </rng>
  </devices>
</domain>
`;
}
