// Reads the files that a stack's settings name.
import { createHash } from "node:crypto";
import { createReadStream, readdirSync, readFileSync, statSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Config } from "../model/config/schema";
import { Invalid } from "../model/config/values";
import type { UserFiles } from "../model/nested/changes";
import { MOST_MANIFEST_BYTES, splitManifest } from "../model/manifests";
import { planCluster } from "../model/plan";
import { problem, type Problem } from "../model/problems";
import { renderManifests } from "../model/render/machine-configs";

/** Paths start from the project's folder. The files are complete only if there is no problem. */
export async function readUserFiles(
  config: Config,
  folder: string,
): Promise<{ files: UserFiles; problems: Problem[] }> {
  const { installer, manifests = config.install.manifests ?? [] } = config.nested ?? {};
  const setting = config.nested ? "nested.manifests" : "install.manifests";
  const files: UserFiles = { manifests: {} };
  const problems: Problem[] = [];
  const attempt = async (key: string, given: string, read: (path: string) => unknown): Promise<void> => {
    try {
      await read(resolve(folder, given.replace(/^~(?=\/)/, homedir())));
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (!code && !(error instanceof Invalid)) throw error;
      const fault = code === "ENOENT" ? "does not exist." : code ? `cannot be read (${code}).` : message;
      problems.push(problem(key, `names ${JSON.stringify(given)}, which ${fault}`));
    }
  };

  if (installer) {
    await attempt("nested.installer", installer, async (path) => {
      files.installer = { path, sha256: await hashProgram(path) };
    });
  }
  const paths: string[] = [];
  for (const given of manifests) await attempt(setting, given, (path) => paths.push(...expand(given, path)));
  for (const given of paths) await attempt(setting, given, (path) => addManifest(files.manifests, path));
  const own = config.nested || manifests.length === 0 ? {} : renderManifests(planCluster(config));
  for (const name of Object.keys(files.manifests).filter((file) => Object.hasOwn(own, file))) {
    problems.push(
      problem(setting, `has ${name}, which shiftyard writes from your other settings. Remove one of them.`),
    );
  }
  return { files, problems };
}

function statFile(path: string): Stats {
  const stats = statSync(path);
  if (!stats.isFile()) throw new Invalid("is not a file.");
  return stats;
}

async function hashProgram(path: string): Promise<string> {
  statFile(path);
  const start = (await buffer(createReadStream(path, { end: 19 }))).toString("hex");
  // ELF for x86_64, or a script.
  if (!/^(7f454c46.{28}3e00|2321)/.test(start)) {
    throw new Invalid("is not a program for Linux on x86_64. Unpack it, or build it with GOOS=linux GOARCH=amd64.");
  }
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  return hash.digest("hex");
}

function expand(given: string, path: string): string[] {
  if (!statSync(path).isDirectory()) return [given];
  const names = readdirSync(path).filter((name) => /^[^.].*\.(ya?ml|json)$/i.test(name));
  if (names.length === 0) throw new Invalid("has no .yaml, .yml or .json file.");
  return names.sort().map((name) => join(given, name));
}

function addManifest(manifests: Record<string, string>, path: string): void {
  if (statFile(path).size + Buffer.byteLength(Object.values(manifests).join("")) > MOST_MANIFEST_BYTES) {
    throw new Invalid(`takes the manifests past their limit of ${MOST_MANIFEST_BYTES / 1024} KB.`);
  }
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes("\uFFFD")) throw new Invalid("is not UTF-8. Save it as that.");
  for (const [name, document] of splitManifest(basename(path), text)) {
    if (Object.hasOwn(manifests, name)) throw new Invalid(`would be the second file called ${name}. Rename one.`);
    manifests[name] = document;
  }
}
