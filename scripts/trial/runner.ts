// Runs the commands of a trial where the user can see them. Ctrl-C and the time limit stop a command, and not the trial.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Failure } from "../failure";

const LIMIT_MS = 6 * 3600_000;
/** After an interrupt, Pulumi waits for the calls that are under way. */
const GRACE_MS = 10 * 60_000;
const KEPT_CHARACTERS = 8000;

/** A failure's message is the end of what the command has printed. */
export async function runVisibly([program = "", ...args]: string[], interrupt?: AbortSignal): Promise<void> {
  // In a group of its own, it gets a terminal's Ctrl-C once, and only from here.
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], detached: true });
  let printed = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      process.stderr.write(text);
      printed = (printed + text).slice(-KEPT_CHARACTERS);
    });
  }
  const stop = (): void => {
    child.kill("SIGINT");
    setTimeout(() => child.kill("SIGKILL"), GRACE_MS).unref();
  };
  const limit = setTimeout(stop, LIMIT_MS);
  interrupt?.addEventListener("abort", stop);
  try {
    const [code] = (await once(child, "close")) as [number | null];
    // The first line may be the rest of a secret, which could then not be blanked out.
    if (code !== 0) throw new Failure(printed.length < KEPT_CHARACTERS ? printed : printed.replace(/^.*\n/, ""));
  } finally {
    clearTimeout(limit);
    interrupt?.removeEventListener("abort", stop);
  }
}
