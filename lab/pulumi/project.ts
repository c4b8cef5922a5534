// The project folder in which a lab's command runs: a copy of the product, a new stack, and the programs on its path.
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { AWS_ENDPOINT, CHECKOUT, inLab } from "../places";
import { bridge } from "../setup/bridge";
import { programs } from "../setup/conda";
import { IGNITION_VALIDATE } from "../setup/image";
import { run } from "../shell";
import { bridgeTables } from "./providers";

const PRODUCT = ["Pulumi.yaml", "package.json", "tsconfig.json", "index.ts", "model", "components", "stacks", "scripts", "ansible", "examples"];

export function copyProduct(folder: string): void {
  for (const entry of PRODUCT) cpSync(join(CHECKOUT, entry), join(folder, entry), { recursive: true });
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"));
}

export async function createProject(stack: string, stackFile: string): Promise<{ cwd: string; env: NodeJS.ProcessEnv }> {
  const cwd = inLab("project");
  for (const folder of ["project", "bin", "home", "state", "tmp"]) mkdirSync(inLab(folder));
  copyProduct(cwd);
  cpSync(stackFile, join(cwd, `Pulumi.${stack}.yaml`));
  writePrograms();
  const own = process.env.SHIFTYARD_LAB_BIN;
  const env = {
    PATH: [...(own ? [resolve(CHECKOUT, own)] : []), inLab("bin"), process.env.PATH].join(":"),
    HOME: inLab("home"),
    TMPDIR: inLab("tmp"),
    KUBECONFIG: inLab("home/kubeconfig"),
    PULUMI_BACKEND_URL: `file://${inLab("state")}`,
    PULUMI_CONFIG_PASSPHRASE: "lab",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    PULUMI_DIY_BACKEND_DISABLE_CHECKPOINT_BACKUPS: "true",
    AWS_ENDPOINT_URL: AWS_ENDPOINT,
    AWS_ACCESS_KEY_ID: "lab",
    AWS_SECRET_ACCESS_KEY: "lab",
    AWS_EC2_METADATA_DISABLED: "true",
  };
  await run(["pulumi", "stack", "init", stack, "--non-interactive"], { cwd, env });
  return { cwd, env };
}

function writePrograms(): void {
  const typescript = (file: string): string[] => [process.execPath, "--require", require.resolve("tsx/cjs"), join(__dirname, file)];
  const bridged = Object.entries(bridgeTables()).map(([name, table]): [string, string[]] => [
    `pulumi-resource-${name}`,
    ["env", `LAB_PROVIDER=${JSON.stringify(table)}`, join(bridge.folder, "bridge")],
  ]);
  const commands: Record<string, string[]> = {
    ...Object.fromEntries(bridged),
    "pulumi-language-nodejs": typescript("language-host.ts"),
    "pulumi-resource-command": typescript("command-provider.ts"),
    pulumi: [join(programs.folder, "bin/pulumi")],
    oc: [join(programs.folder, "bin/oc")],
    "ignition-validate": [IGNITION_VALIDATE],
    shiftyard: [process.execPath, inLab("project/scripts/shiftyard.js")],
    // On a terminal of its own: a shell cannot hand the caller's back to a process outside its namespace.
    "lab-shell": ["sh", "-c", '[ -t 0 ] || exec bash; exec script -qec "PS1=\'lab \\W\\$ \' bash --norc" /dev/null'],
  };
  for (const [name, command] of Object.entries(commands)) {
    const quoted = command.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(" ");
    writeFileSync(inLab("bin", name), `#!/bin/sh\nexec ${quoted} "$@"\n`, { mode: 0o755 });
  }
}
