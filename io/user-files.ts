// Reads the files that a stack's settings name.
import { createHash } from "node:crypto";
import { createReadStream, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Config } from "../model/config/schema";
import { Invalid } from "../model/config/values";
import { MOST_MANIFEST_BYTES, splitManifest } from "../model/manifests/install";
import type { Manifest } from "../model/manifests/objects";
import type { UserFiles } from "../model/nested/changes";
import { planCluster } from "../model/plan";
import { problem, type Problem } from "../model/problems";
import { renderManifests } from "../model/render/machine-configs";
import { readManifestFiles } from "./manifest-files";
import { NamedFiles, readText, statFile } from "./named-files";

export interface UserInput {
  /** What the installer gets. */
  files: UserFiles;
  /** The objects of the setting `manifests`. */
  manifests: Manifest[];
  problems: Problem[];
}

/** Paths start from the project's folder. The files are complete only if there is no problem. */
export async function readUserFiles(config: Config, folder: string): Promise<UserInput> {
  const named = new NamedFiles(folder);
  const files = await readInstallFiles(config, named);
  return { files, manifests: await readManifestFiles(config, named), problems: named.problems };
}

async function readInstallFiles(config: Config, named: NamedFiles): Promise<UserFiles> {
  const { installer, manifests = config.install.manifests ?? [] } = config.nested ?? {};
  const setting = config.nested ? "nested.manifests" : "install.manifests";
  const files: UserFiles = { manifests: {} };
  if (installer) {
    await named.attempt("nested.installer", installer, async (path) => {
      files.installer = { path, sha256: await hashProgram(path) };
    });
  }
  const paths: string[] = [];
  for (const given of manifests) await named.attempt(setting, given, (path) => paths.push(...expand(given, path)));
  for (const given of paths) await named.attempt(setting, given, (path) => addManifest(files.manifests, path));
  const own = config.nested || manifests.length === 0 ? {} : renderManifests(planCluster(config));
  for (const name of Object.keys(files.manifests).filter((file) => Object.hasOwn(own, file))) {
    named.problems.push(
      problem(setting, `has ${name}, which shiftyard writes from your other settings. Remove one of them.`),
    );
  }
  return files;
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
  for (const [name, document] of splitManifest(basename(path), readText(path))) {
    if (Object.hasOwn(manifests, name)) throw new Invalid(`would be the second file called ${name}. Rename one.`);
    manifests[name] = document;
  }
}
