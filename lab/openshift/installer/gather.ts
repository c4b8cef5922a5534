import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { log } from "./log";

export function gather(bootstrap: string, masters: string[], key: string): void {
  log("info", "Pulling debug logs from the bootstrap machine");
  const options = [
    "BatchMode=yes",
    "ConnectTimeout=10",
    "StrictHostKeyChecking=no",
    "UserKnownHostsFile=/dev/null",
    "LogLevel=error",
  ];
  const command = ["/usr/local/bin/installer-gather.sh", ...masters];
  writeFileSync(
    "bootstrap.log",
    execFileSync("ssh", [...options.map((o) => `-o${o}`), "-i", key, `core@${bootstrap}`, ...command]),
  );
  const bundle = resolve(`log-bundle-${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}.tar.gz`);
  execFileSync("tar", ["--remove-files", "-czf", bundle, "bootstrap.log"]);
  log("info", `Bootstrap gather logs captured here "${bundle}"`);
}
