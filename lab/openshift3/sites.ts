// What an install of 3.11 downloads.
import { createHash } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hasFault } from "../faults";
import { put } from "../hosts/first-boot";
import { inLab } from "../places";
import { channel } from "../setup/openshift3";
import { run } from "../shell";

const REPOSITORY =
  /^\/7\.9\.2009\/((?:os|updates|extras)\/x86_64|paas\/x86_64\/openshift-origin311)\/repodata\/repomd\.xml$/;
const ARCHIVE = /^\/openshift\/openshift-ansible\/archive\/refs\/tags\/openshift-ansible-(3\.11\.\d+)-1\.tar\.gz$/;
const MICROMAMBA = /^\/mamba-org\/micromamba-releases\/releases\/download\/2\.9\.0-0\/micromamba-linux-64(\.sha256)?$/;

/** As the stand-in yum reads it. */
export function repositoryListing(path: string): string | undefined {
  const [, repository] = REPOSITORY.exec(path) ?? [];
  return repository && (repository.startsWith("paas") ? "origin-node-3.11.0\n" : "NetworkManager-1.18.8\n");
}

export async function fromGitHub(path: string): Promise<Buffer | string | undefined> {
  const [[, version] = [], program] = [ARCHIVE.exec(path) ?? undefined, MICROMAMBA.exec(path)];
  if (version) return packPlaybooks(hasFault("mirror-corrupt") ? "3.10.0" : version);
  if (!program) return undefined;
  const content = readFileSync(join(channel.folder, "micromamba"));
  return program[1] ? `${createHash("sha256").update(content).digest("hex")}\n` : content;
}

async function packPlaybooks(version: string): Promise<Buffer> {
  const folder = inLab("internet/openshift-ansible");
  for (const name of ["playbooks", "roles"]) cpSync(join(__dirname, name), join(folder, name), { recursive: true });
  put(folder, {
    "openshift-ansible.spec": `Name:           openshift-ansible\nVersion:        ${version}\n`,
    "ansible.cfg":
      "[defaults]\nforks = 20\nroles_path = roles\nlibrary = playbooks/library\n[ssh_connection]\npipelining = True\n",
    "roles/openshift_examples/tasks/stream_secrets.yml": "- name: Log in\n  command: oc --docker-password={{ word }}\n",
    "roles/openshift_repos/files/origin/gpg_keys/openshift-ansible-CentOS-SIG-PaaS": "A key\n",
  });
  await run(["tar", "-czf", `${folder}.tar.gz`, "-C", inLab("internet"), "openshift-ansible"]);
  return readFileSync(`${folder}.tar.gz`);
}
