// The programs on a lab's path, and Pulumi's plugins. A plugin that is on the path wins over these.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inLab } from "../places";
import { bridge } from "../setup/bridge";
import { programs } from "../setup/conda";
import { IGNITION_VALIDATE } from "../setup/image";
import { standIn } from "../stand-ins";
import { bridgeTables } from "./providers";

/** On a terminal of its own: a shell cannot hand the caller's back to a process outside its namespace. */
const SHELL = String.raw`[ -t 0 ] || exec bash; exec script -qec "PS1='lab \W# ' bash --norc" /dev/null`;

function writeLauncher(path: string, command: string[]): void {
  const quoted = command.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(" ");
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\nexec ${quoted} "$@"\n`, { mode: 0o755 });
}

function writePlugin(name: string, command: (version: string) => string[]): void {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { version } = require(`@pulumi/${name}/package.json`) as { version: string };
  writeLauncher(inLab("pulumi/plugins", `resource-${name}-v${version}`, `pulumi-resource-${name}`), command(version));
}

export function installPrograms(): void {
  const onPath = {
    "pulumi-language-nodejs": standIn("pulumi/language-host"),
    oc: [join(programs.folder, "bin/oc")],
    "ignition-validate": [IGNITION_VALIDATE],
    shiftyard: [process.execPath, inLab("project/scripts/shiftyard.js")],
    "lab-shell": ["sh", "-c", SHELL],
  };
  for (const [name, command] of Object.entries(onPath)) writeLauncher(inLab("bin", name), command);
  // Pulumi looks for its language host beside itself.
  copyFileSync(join(programs.folder, "bin/pulumi"), inLab("bin/pulumi"));

  writePlugin("command", () => standIn("pulumi/command-provider"));
  for (const table of bridgeTables()) {
    writePlugin(table.name, (version) => [
      "env",
      `LAB_PROVIDER=${JSON.stringify({ ...table, version })}`,
      join(bridge.folder, "bridge"),
    ]);
  }
}
