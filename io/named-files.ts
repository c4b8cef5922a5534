// Opens the files that settings name, and turns each failure into a problem of that setting.
import { readFileSync, statSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { Invalid } from "../model/config/values";
import { problem, type Problem } from "../model/problems";

export class NamedFiles {
  readonly problems: Problem[] = [];

  /** Paths start from `folder`. */
  constructor(private readonly folder: string) {}

  /** `read` may throw `Invalid`, with a message that continues a sentence about the file. */
  async attempt(setting: string, given: string, read: (path: string) => unknown): Promise<void> {
    try {
      await read(resolve(this.folder, given.replace(/^~(?=\/)/, homedir())));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (!code && !(error instanceof Invalid)) throw error;
      const fault = code === "ENOENT" ? "does not exist." : code ? `cannot be read (${code}).` : message;
      this.problems.push(problem(setting, `names ${JSON.stringify(given)}, which ${fault}`));
    }
  }
}

export function statFile(path: string): Stats {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Invalid("is not a file.");
  return stats;
}

export function readText(path: string): string {
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes("\uFFFD")) throw new Invalid("is not UTF-8. Save it as that.");
  return text;
}
