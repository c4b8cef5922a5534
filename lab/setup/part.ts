// A part of the lab that is downloaded or built once, and cached outside the checkout.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type execa from "execa";
import { CACHE } from "../places";
import { run } from "../shell";

export type Step = (command: string[], options?: execa.Options) => Promise<unknown>;

export interface Part {
  /** Where it is once built. Another recipe gets another folder. */
  folder: string;
  ensure(): Promise<void>;
}

const BUILD_MINUTES = 30;

export function part(name: string, recipe: unknown, build: (folder: string, step: Step) => Promise<void>): Part {
  const folder = join(
    CACHE,
    `${name}-${createHash("sha256").update(JSON.stringify(recipe)).digest("hex").slice(0, 10)}`,
  );
  let ensured: Promise<void> | undefined;
  return { folder, ensure: () => (ensured ??= buildOnce(name, folder, build)) };
}

async function buildOnce(
  name: string,
  folder: string,
  build: (folder: string, step: Step) => Promise<void>,
): Promise<void> {
  const [done, logFile] = [`${folder}.done`, `${folder}.log`];
  if (existsSync(done)) return;
  mkdirSync(CACHE, { recursive: true });
  const started = Date.now();
  const report = (state: string): void =>
    console.error(`lab: ${name} ${state} (${Math.round((Date.now() - started) / 1000)} s)`);
  const heartbeat = setInterval(report, 30_000, "is being built");
  report("is not cached yet");
  // Held until its input closes, against a second lab that is starting.
  const lock = spawn("flock", [`${folder}.lock`, "sh", "-c", "echo && exec cat"]);
  try {
    await once(lock.stdout, "data");
    if (existsSync(done)) return;
    rmSync(folder, { recursive: true, force: true });
    const log = openSync(logFile, "w");
    await build(folder, (command, options) =>
      run(command, { timeout: BUILD_MINUTES * 60_000, stdio: ["ignore", log, log], ...options }),
    );
    writeFileSync(done, "");
    report("is ready");
  } catch (cause) {
    const tail = existsSync(logFile) ? readFileSync(logFile, "utf8").split("\n").slice(-20).join("\n") : "";
    throw new Error(`Building ${name} failed. The end of ${logFile}:\n${tail}`, { cause });
  } finally {
    clearInterval(heartbeat);
    lock.stdin.end();
  }
}
