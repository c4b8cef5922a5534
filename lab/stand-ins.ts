// The stand-ins that start again and again. Each is bundled once for a lab, so that no start compiles TypeScript.
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { CHECKOUT, inLab } from "./places";

const STAND_INS = [
  "pulumi/language-host",
  "pulumi/command-provider",
  "openshift/node/main",
  "openshift/node/in-place",
  "openshift3/node",
] as const;

export type StandIn = (typeof STAND_INS)[number];

const bundleOf = (name: StandIn): string => inLab("stand-ins", `${name}.js`);

/** The command that runs one. */
export function standIn(name: StandIn): string[] {
  return [process.execPath, bundleOf(name)];
}

export async function buildStandIns(): Promise<void> {
  await Promise.all(STAND_INS.map(bundle));
}

async function bundle(name: StandIn): Promise<void> {
  const source = join(CHECKOUT, "lab", `${name}.ts`);
  await build({
    entryPoints: [source],
    outfile: bundleOf(name),
    bundle: true,
    platform: "node",
    // ssh2 works without its native parts, which the lab does not build.
    external: ["*.node", "cpu-features"],
    // A node runs the shell scripts that lie beside its source.
    define: { __dirname: JSON.stringify(dirname(source)) },
    logLevel: "error",
  });
}
