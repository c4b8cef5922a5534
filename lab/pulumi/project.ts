// The project folder in which a lab's command runs: a copy of the product, a new stack, and the programs on its path.
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { CHECKOUT, inLab } from "../places";
import { run } from "../shell";
import { installPrograms } from "./programs";

const PRODUCT = [
  "Pulumi.yaml",
  "package.json",
  "tsconfig.json",
  "index.ts",
  "build",
  "dist",
  "model",
  "io",
  "components",
  "stacks",
  "scripts",
  "ansible",
  "examples",
];

/** The copy is a checkout, so it builds itself again after an edit of its source. */
export function copyProduct(folder: string): void {
  // No lab reads the declarations, which `npm pack` may be writing at this moment.
  const filter = (path: string): boolean => !path.startsWith(join(CHECKOUT, "dist/types"));
  for (const entry of PRODUCT) cpSync(join(CHECKOUT, entry), join(folder, entry), { recursive: true, filter });
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"));
}

export async function createProject(
  stack: string,
  stackFile: string,
  cloudEnvironment: NodeJS.ProcessEnv,
): Promise<{ cwd: string; env: NodeJS.ProcessEnv }> {
  const cwd = inLab("project");
  for (const folder of ["project", "home", "state", "tmp"]) mkdirSync(inLab(folder), { recursive: true });
  copyProduct(cwd);
  cpSync(stackFile, join(cwd, `Pulumi.${stack}.yaml`));
  installPrograms();
  const own = process.env.SHIFTYARD_LAB_BIN;
  const env = {
    PATH: [...(own ? [resolve(CHECKOUT, own)] : []), inLab("bin"), process.env.PATH].join(":"),
    HOME: inLab("home"),
    PULUMI_HOME: inLab("pulumi"),
    TMPDIR: inLab("tmp"),
    KUBECONFIG: inLab("home/kubeconfig"),
    PULUMI_BACKEND_URL: `file://${inLab("state")}`,
    PULUMI_CONFIG_PASSPHRASE: "lab",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    PULUMI_DIY_BACKEND_DISABLE_CHECKPOINT_BACKUPS: "true",
    SSL_CERT_FILE: inLab("internet/ca.crt"),
    ...cloudEnvironment,
  };
  await run(["pulumi", "stack", "init", stack, "--non-interactive"], { cwd, env });
  return { cwd, env };
}
