// What a lab needs beside its cloud, for a stack of 3.11.
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { sharedFile } from "../faults";
import { put } from "../hosts/first-boot";
import { ADDRESSES, inLab, SQUID } from "../places";
import { programs } from "../setup/conda";
import { inLayers } from "../setup/openstack";
import { centos } from "../setup/openshift3";
import { daemon, run } from "../shell";

export async function startForOpenShift3(): Promise<void> {
  copyFileSync(join(programs.folder, "bin/oc"), sharedFile("oc"));
  await startSquid();
}

async function startSquid(): Promise<void> {
  for (const name of ["work", "root"]) mkdirSync(inLab("squid", name), { recursive: true });
  const hash = await run(["openssl", "passwd", "-apr1", "-stdin"], { input: SQUID.password });
  const settings = [
    ...[SQUID.openPort, SQUID.loginPort].map((port) => `http_port ${ADDRESSES.proxy}:${port}`),
    "auth_param basic program /usr/lib/squid/basic_ncsa_auth /etc/squid/logins",
    ...[`acl open localport ${SQUID.openPort}`, "acl known proxy_auth REQUIRED"],
    ...["http_access allow open", "http_access allow known"],
    ...["dns_nameservers 127.0.0.1", "cache deny all", "pinger_enable off", "visible_hostname squid"],
    "access_log stdio:/var/log/squid/access.log",
  ];
  put(inLab("squid/upper/etc/squid"), { "squid.conf": `${settings.join("\n")}\n`, logins: `${SQUID.user}:${hash}\n` });
  const squid = inLayers(inLab("squid"), [join(centos.folder, "root")], ["squid", "-N", "-d1"]);
  // Its shared memory would otherwise be the machine's, and outlive the lab.
  const alone = ["unshare", "--mount", "sh", "-ec", 'mount -t tmpfs tmpfs /dev/shm; exec "$@"', "squid"];
  daemon([...alone, ...squid], inLab("logs/squid.log"));
}
