import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { planCluster } from "../model/plan";
import { renderFiles, SAMPLE_NETWORK } from "../model/render";
import { secretsOf } from "../model/secrets";
import { loadStack, type StackOptions } from "./stack-option";
import { Failure } from "./failure";

export function render(options: StackOptions & { out: string }): void {
  const { config } = loadStack(options);
  const plan = planCluster(config);
  const files = renderFiles(plan, secretsOf(config));
  clear(options.out, Object.keys(files));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(options.out, name)), { recursive: true });
    writeFileSync(join(options.out, name), content);
  }
  if (plan.network.existing) {
    console.error(`In an existing network the cloud picks the addresses. Those in ${SAMPLE_NETWORK} stand for them.`);
  }
  console.log(`Wrote ${Object.keys(files).length} files to ${options.out}`);
}

/** Removes the pointers of an earlier render, whose machines may be gone. Overwrites nothing of the user's own. */
function clear(out: string, names: string[]): void {
  mkdirSync(out, { recursive: true });
  const present = readdirSync(out);
  if (!present.includes("plan.json")) {
    const taken = present.find((entry) => names.some((name) => name.split("/")[0] === entry));
    if (taken) throw new Failure(`${join(out, taken)} is not from an earlier render. Choose another folder.`);
  } else if (present.includes("ignition")) {
    const pointers = readdirSync(join(out, "ignition")).filter((name) => /^(master|worker)-\d+\.ign$/.test(name));
    for (const name of pointers) rmSync(join(out, "ignition", name));
  }
}
