// Running programs. Every one has a time limit, or is a daemon that ends with the lab.
import { spawn, type ChildProcess, type SpawnOptions } from "node:child_process";
import { openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import execa from "execa";

export async function run(command: string[], options: execa.Options = {}): Promise<string> {
  const [file = "", ...args] = command;
  return (await execa(file, args, { timeout: 60_000, killSignal: "SIGKILL", ...options })).stdout;
}

/** The command that runs a TypeScript file. */
export function typescript(file: string): string[] {
  return [process.execPath, "--require", require.resolve("tsx/cjs"), file];
}

/** In a session of its own, so that Ctrl-C leaves it running for `pulumi destroy`. */
export function daemon(command: string[], logFile: string, options: SpawnOptions = {}): ChildProcess {
  const [file = "", ...args] = command;
  const log = openSync(logFile, "a");
  return spawn(file, args, {
    detached: true,
    stdio: ["ignore", log, log, ...(options.serialization ? ["ipc" as const] : [])],
    ...options,
  });
}

export function isRunning(child: ChildProcess): boolean {
  return child.exitCode === null && child.signalCode === null;
}

/** Runs in the foreground with the caller's terminal, and returns the exit code. */
export async function attend(command: string[], options: execa.Options = {}): Promise<number> {
  const [file = "", ...args] = command;
  const { exitCode, signal } = await execa(file, args, { stdio: "inherit", reject: false, ...options });
  if (exitCode === undefined && !signal) console.error(`${file}: command not found`);
  return exitCode ?? (signal ? 130 : 127);
}

/** Repeats until the attempt returns something other than false or undefined without throwing. */
export async function eventually<T>(
  goal: string,
  seconds: number,
  attempt: () => T | false | undefined | Promise<T | false | undefined>,
): Promise<T> {
  const end = Date.now() + seconds * 1000;
  for (let cause: unknown; ; await sleep(300)) {
    try {
      const value = await attempt();
      if (value !== false && value !== undefined) return value;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > end) throw new Error(`Gave up after ${seconds} s waiting for ${goal}`, { cause });
  }
}
