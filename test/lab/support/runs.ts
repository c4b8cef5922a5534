// Counts a lab's Pulumi runs, which are most of its cost. The count is a file, since it must leave the lab.
import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const RUNS = ["up", "preview", "refresh", "destroy"];

/** Inside a lab, this notes a command of Pulumi's if it is a run. */
export function noteRun(command) {
  const file = process.env.SHIFTYARD_LAB_RUNS;
  if (file && RUNS.includes(command)) appendFileSync(file, `${command}\n`);
}

/** `startLab` gets the variable to set inside the lab, and returns the lab's exit code. */
export async function countingRuns(startLab) {
  const folder = mkdtempSync(join(tmpdir(), "shiftyard-runs-"));
  const file = join(folder, "runs");
  writeFileSync(file, "");
  try {
    const code = await startLab(`SHIFTYARD_LAB_RUNS=${file}`);
    return { code, runs: readFileSync(file, "utf8").split("\n").length - 1 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
