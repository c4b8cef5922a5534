// The lab's own namespace is the router, the internet and the operator's machine. Each machine hangs off one link.
import { createHash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { ADDRESSES, inLab, PUBLIC_POOL } from "../places";
import { run } from "../shell";
import type { LabMachine } from "../world";

function ip(lines: string[], ...options: string[]): Promise<string> {
  return run(["ip", ...options, "-batch", "-"], { input: `${lines.join("\n")}\n` });
}

export async function startRouter(): Promise<void> {
  // Private copies of /etc and /run, so that names resolve through the lab and not through a daemon of the machine.
  const [upper, work] = [inLab("etc/upper"), inLab("etc/work")];
  for (const folder of [upper, work]) mkdirSync(folder, { recursive: true });
  await run(["mount", "-t", "overlay", "overlay", "-o", `lowerdir=/etc,upperdir=${upper},workdir=${work}`, "/etc"]);
  await run(["mount", "-t", "tmpfs", "tmpfs", "/run"]);
  for (const [file, text] of Object.entries({
    "resolv.conf": "nameserver 127.0.0.1\n",
    hosts: "127.0.0.1 localhost\n",
  })) {
    rmSync(`/etc/${file}`, { force: true });
    writeFileSync(`/etc/${file}`, text);
  }
  writeFileSync("/proc/sys/net/ipv4/ip_forward", "1");
  await ip([
    "link set lo up",
    ...Object.values(ADDRESSES).map((address) => `address add ${address}/32 dev lo`),
    // The pool needs a route for its addresses to be translated; those that are not end here.
    "link add outside type veth peer name nowhere",
    "link set outside up",
    "link set nowhere up",
    `route add ${PUBLIC_POOL} dev outside src ${ADDRESSES.operator}`,
  ]);
}

export async function connect({ id, address }: LabMachine): Promise<void> {
  const link = linkOf(id);
  mkdirSync(`/etc/netns/${id}`, { recursive: true });
  writeFileSync(`/etc/netns/${id}/resolv.conf`, `nameserver ${ADDRESSES.resolver}\n`);
  await ip([
    `netns add ${id}`,
    `link add ${link} type veth peer name eth0 netns ${id}`,
    `link set ${link} up`,
    `route replace ${address}/32 dev ${link} src ${ADDRESSES.gateway}`,
  ]);
  const inside = ["link set lo up", `address add ${address}/32 dev eth0`, "link set eth0 up"];
  await ip([...inside, `route add default via ${ADDRESSES.gateway} dev eth0 onlink`], "-netns", id);
}

export async function disconnect(id: string): Promise<void> {
  await ip([`link delete ${linkOf(id)}`, `netns delete ${id}`]);
}

function linkOf(id: string): string {
  return `m${createHash("sha1").update(id).digest("hex").slice(0, 12)}`;
}
