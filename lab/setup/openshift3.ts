// The machines of 3.11, and a copy of what its bastion takes from conda-forge and PyPI.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { environmentOf } from "../../model/openshift3/release";
import { createEnvironment } from "./conda";
import { LIKE_THE_CLOUD_IMAGE } from "./image";
import { part } from "./part";

/** What CentOS 7's cloud image has beside. Squid is here only to be run from this folder. */
const INSTALLED = `${LIKE_THE_CLOUD_IMAGE} xfsprogs iputils-ping iptables squid`;
const PYTHON = ["python=2.7"];

export const centos = part("centos", [INSTALLED, PYTHON], async (folder, step) => {
  mkdirSync(folder);
  await step([
    ...["mmdebstrap", "--mode=root", "--variant=minbase", "--dpkgopt=force-unsafe-io", `--include=${INSTALLED}`],
    '--customize-hook=rm "$1"/etc/ssh/ssh_host_* && chroot "$1" systemctl mask squid',
    '--customize-hook=ln -s /opt/python2/bin/python2.7 "$1/usr/bin/python"',
    '--customize-hook=mkdir -p "$1"/etc/pki/rpm-gpg "$1"/etc/pki/ca-trust/source/anchors',
    ...["bookworm", join(folder, "root")],
  ]);
  await createEnvironment(step, join(folder, "root/opt/python2"), PYTHON);
});

const PACKAGES = environmentOf({ metrics: false, logging: false });
const MICROMAMBA = ["micromamba=2.9.0"];

export const channel = part("channel", [PACKAGES, MICROMAMBA], async (folder, step) => {
  const work = join(folder, "work");
  await createEnvironment(step, join(work, "micromamba"), MICROMAMBA);
  copyFileSync(join(work, "micromamba/bin/micromamba"), join(folder, "micromamba"));

  const cache = join(work, "packages");
  const downloading: typeof step = (command) => step(command, { env: { CONDA_PKGS_DIRS: cache } });
  await createEnvironment(downloading, join(work, "env"), PACKAGES.conda);
  const python = join(folder, "python");
  await step([join(work, "env/bin/python"), "-m", "pip", "download", "--no-deps", `--dest=${python}`, ...PACKAGES.pip]);
  const links = readdirSync(python).map((name) => `<a href="${name}">${name}</a>\n`);
  writeFileSync(join(python, "index.html"), `<!DOCTYPE html>\n${links.join("")}`);

  const archives = readdirSync(cache, { recursive: true, encoding: "utf8" }).flatMap((path) => {
    const [, unpacked] = /^(.*)\/info\/repodata_record\.json$/.exec(path) ?? [];
    if (!unpacked) return [];
    const record = JSON.parse(readFileSync(join(cache, path), "utf8")) as Record<"fn" | "subdir", string>;
    return [
      { record: { ...record, url: undefined, channel: undefined }, file: join(cache, unpacked, "..", record.fn) },
    ];
  });
  for (const subdir of ["linux-64", "noarch"]) {
    const index: Record<string, Record<string, object>> = { packages: {}, "packages.conda": {} };
    mkdirSync(join(folder, "conda-forge", subdir), { recursive: true });
    for (const { record, file } of archives.filter(({ record }) => record.subdir === subdir)) {
      renameSync(file, join(folder, "conda-forge", subdir, record.fn));
      Object.assign(index[record.fn.endsWith(".conda") ? "packages.conda" : "packages"] ?? {}, { [record.fn]: record });
    }
    writeFileSync(join(folder, "conda-forge", subdir, "repodata.json"), JSON.stringify({ info: { subdir }, ...index }));
  }
  rmSync(work, { recursive: true });
});
