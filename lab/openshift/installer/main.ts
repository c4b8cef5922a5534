// Stands in for openshift-install: its commands, files, messages and exit codes.
import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { AMIS } from "../../aws/images";
import { sharedFile } from "../../faults";
import { diskImage } from "../../openstack/images";
import { createIgnitionConfigs, createManifests, type Release } from "./create";
import { gather } from "./gather";
import { createSingleNodeIgnition } from "./in-place";
import { Exit, log } from "./log";
import { waitForBootstrap, waitForInstall } from "./wait";

const OPTIONS = {
  dir: { type: "string", default: "." },
  "log-level": { type: "string" },
  bootstrap: { type: "string", default: "" },
  master: { type: "string", multiple: true },
  key: { type: "string", default: "" },
  stream: { type: "string" },
} as const;

/** OpenShift 5 has two systems, and by default the newer. */
function stream({ version }: Release, chosen?: string): object {
  const hasChoice = /^5\.\d+\.\d+$/.test(version);
  if (chosen && !hasChoice) throw new Exit(1, "unknown flag: --stream");
  if (chosen && !["rhel-9", "rhel-10"].includes(chosen)) throw new Exit(1, `invalid value "${chosen}" for --stream`);
  const system = hasChoice && chosen !== "rhel-9" ? "coreos-rhel-10" : "coreos";
  const [sha256, isoSha256] = [diskImage("coreos"), readFileSync(sharedFile("live.iso"))].map((content) =>
    createHash("sha256").update(content).digest("hex"),
  );
  const iso = { disk: { location: "https://rhcos.mirror.openshift.com/art/rhcos-live.iso", sha256: isoSha256 } };
  const architectures = ["x86_64", "aarch64", "ppc64le"].map((architecture): [string, object] => {
    const location = `https://rhcos.mirror.openshift.com/art/rhcos-openstack.${architecture}.qcow2.gz`;
    const openstack = { formats: { "qcow2.gz": { disk: { location, "uncompressed-sha256": sha256 } } } };
    const image = AMIS.find(({ name }) => name === `${system}-${architecture}`)?.id;
    const gcp = { project: "rhcos-cloud", name: `rhcos-lab-gcp-${architecture.replace("_", "-")}` };
    const images = image ? { aws: { regions: { "us-east-1": { release: "lab", image } } }, gcp } : {};
    return [architecture, { artifacts: { openstack, metal: { formats: { iso } } }, images }];
  });
  return { stream: "lab", metadata: {}, architectures: Object.fromEntries(architectures) };
}

async function dispatch(release: Release): Promise<unknown> {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const commands: Record<string, () => unknown> = {
    version: () => {
      console.log(`openshift-install ${release.version}`);
      console.log(`release image ${release.image ?? release.stock}`);
      console.log(`release architecture ${release.architecture}`);
    },
    "coreos print-stream-json": () => console.log(JSON.stringify(stream(release, values.stream), null, 2)),
    "create manifests": () => createManifests(release),
    "create ignition-configs": () => createIgnitionConfigs(release),
    "create single-node-ignition-config": () => createSingleNodeIgnition(release),
    "wait-for bootstrap-complete": waitForBootstrap,
    "wait-for install-complete": waitForInstall,
    "gather bootstrap": () => gather(values.bootstrap, values.master ?? [], values.key),
  };
  const command = commands[positionals.join(" ")];
  if (!command) throw new Exit(1, `unknown command "${positionals.join(" ")}"`);
  appendFileSync(sharedFile("installer-runs"), `${positionals.join(" ")}\n`);
  mkdirSync(values.dir, { recursive: true });
  process.chdir(values.dir);
  return await command();
}

export function main(release: Release): void {
  dispatch(release).catch((error: Error) => {
    log("error", error.message);
    process.exit(error instanceof Exit ? error.code : 1);
  });
}
