import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Failure } from "./failure";
import { keepOutOfGit } from "./git-ignore";
import { readTarget } from "./target";

export function kubeconfig({ stack, out }: { stack?: string; out?: string }): void {
  const text = readTarget(stack).kubeconfig;
  if (out === undefined) return void process.stdout.write(text);
  const exists = existsSync(out);
  if (exists && readFileSync(out, "utf8") !== text)
    throw new Failure(`${out} exists, and is not this kubeconfig. Choose another file.`);
  keepOutOfGit(out);
  if (!exists) writeFileSync(out, text, { mode: 0o600, flag: "wx" });
  console.error(`Wrote ${out}. It gives full control of the cluster.`);
}
