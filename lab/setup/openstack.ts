// Debian's OpenStack in a folder of its own, and the Terraform provider for it.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../places";
import { buildProgram, downloadModule } from "./go";
import { part } from "./part";

export const PYTHON_SOURCE = join(CHECKOUT, "lab/openstack/python");

const INSTALLED = [
  ...["keystone", "nova", "neutron", "cinder", "glance", "placement", "pymysql"].map((name) => `python3-${name}`),
  ...["mariadb-server", "uwsgi-core", "uwsgi-plugin-python3", "iproute2", "bind9"],
].join(" ");
/** Unpacked and not installed, because their scripts expect a running init. */
const UNPACKED = "nova-common cinder-common neutron-common neutron-server glance-common glance-api";
const UNPACK = `cd /tmp && apt-get -qq download ${UNPACKED} && for deb in *.deb; do dpkg-deb --fsys-tarfile $deb | tar -xC / ./usr; done`;

const packages = part("openstack", [INSTALLED, UNPACK], async (folder, step) => {
  await step([
    ...["mmdebstrap", "--mode=root", "--variant=minbase", "--dpkgopt=force-unsafe-io", `--include=${INSTALLED}`],
    ...[`--customize-hook=chroot "$1" sh -c '${UNPACK}'`, "bookworm", folder],
  ]);
});

const schemaRecipe = ["settings.py", "schemas.py"].map((file) => readFileSync(join(PYTHON_SOURCE, file), "utf8"));

/** A layer over the packages, with the settings and the empty databases. */
const schemas = part("openstack-schemas", [packages.folder, schemaRecipe], async (folder, step) => {
  for (const name of ["upper", "work", "root"]) mkdirSync(join(folder, name), { recursive: true });
  const alone = ["unshare", "--net", "--mount", "--pid", "--fork", "--kill-child"];
  await step([...alone, ...inLayers(folder, [packages.folder], ["python3", "/opt/lab/schemas.py"])]);
});

export const openstack = {
  layers: [join(schemas.folder, "upper"), packages.folder],
  ensure: (): Promise<void> => packages.ensure().then(() => schemas.ensure()),
};

/** Mounts the layers under `folder/root`, and runs a command there. It needs a mount namespace to itself. */
export function inLayers(folder: string, layers: string[], command: string[]): string[] {
  const script = `
    cd "$0"
    mount -t overlay overlay -o "lowerdir=$1,upperdir=$0/upper,workdir=$0/work" root
    mkdir -p root/opt/lab
    mount --bind -o ro "$2" root/opt/lab
    mount -t proc proc root/proc
    mount --rbind /dev root/dev
    shift 2
    exec chroot root env -i PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 PYTHONPATH=/opt/lab "$@"`;
  return ["sh", "-ec", script, folder, layers.join(":"), PYTHON_SOURCE, ...command];
}

const MODULE = "github.com/terraform-provider-openstack/terraform-provider-openstack@v1.54.1";
const MODULE_SUM = "h1:M5KvCjQf2eBkd8N24FTGCu7cGoPoBi/N0FG90WjMpPo=";

/** The version that @pulumi/openstack 3.15.2 is made from. conda-forge does not have it. */
export const openstackProvider = part("openstack-provider", MODULE, async (folder, step) => {
  await buildProgram(step, await downloadModule(MODULE, MODULE_SUM), join(folder, "terraform-provider-openstack"));
});
