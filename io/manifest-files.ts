// Reads the files and folders of the setting `manifests`.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Config } from "../model/config/schema";
import { Invalid } from "../model/config/values";
import { kindOf, MOST_BYTES, MOST_OBJECTS, readManifests, type Manifest } from "../model/manifests/objects";
import { inApplyOrder } from "../model/manifests/order";
import { conflictOf } from "../model/manifests/reserved";
import { readText, statFile, type NamedFiles } from "./named-files";

const ENDING = /\.(ya?ml|json)$/i;

/** Returns the objects in the order in which they are applied. They are complete only if `named` has no problem. */
export async function readManifestFiles(config: Config, named: NamedFiles): Promise<Manifest[]> {
  const files: string[] = [];
  const visited = new Set<string>();
  for (const given of config.manifests ?? []) {
    await named.attempt("manifests", given, (path) => files.push(...listFiles(given, path, visited)));
  }

  const manifests: Manifest[] = [];
  const sources = new Map<string, string>();
  let bytes = 0;
  for (const file of files) {
    if (bytes > MOST_BYTES || manifests.length > MOST_OBJECTS) break;
    await named.attempt("manifests", file, (path) => {
      bytes += statFile(path).size;
      if (bytes > MOST_BYTES) throw new Invalid(`takes the manifests past their limit of ${MOST_BYTES / 2 ** 20} MB.`);
      if (/^kustomization\./i.test(basename(path))) {
        throw new Invalid("is for Kustomize. Name the output of oc kustomize.");
      }
      for (const manifest of readManifests(readText(path))) {
        const first = sources.get(placeOf(manifest));
        const conflict = first ? `as ${JSON.stringify(first)} has already. Keep one.` : conflictOf(manifest, config);
        if (conflict) throw new Invalid(`has ${manifest.id}, ${conflict}`);
        if (manifests.push(manifest) > MOST_OBJECTS) {
          throw new Invalid(`takes the manifests past their limit of ${MOST_OBJECTS} objects.`);
        }
        sources.set(placeOf(manifest), file);
      }
    });
  }
  return inApplyOrder(manifests);
}

/** An object that names no namespace goes to `default`, if its kind has namespaces. */
function placeOf({ object }: Manifest): string {
  return `${kindOf(object)} ${object.metadata.namespace || "default"}/${object.metadata.name}`;
}

/** Each file counts once, where it is first named. So one can be put before the rest of its folder. */
function listFiles(given: string, path: string, visited: Set<string>): string[] {
  if (!statSync(path).isDirectory() && !ENDING.test(path)) throw new Invalid("must end in .yaml, .yml or .json.");
  const found = walk(given, path, new Set());
  if (found.length === 0) throw new Invalid("has no .yaml, .yml or .json file. To apply none, remove the entry.");
  return found.filter(({ real }) => !visited.has(real) && visited.add(real)).map(({ name }) => name);
}

/** `folders` are those that have been entered, since a link can lead back to one. */
function walk(name: string, path: string, folders: Set<string>): { name: string; real: string }[] {
  // A link that leads nowhere is reported when it is read, if it has a manifest's name.
  const stats = statSync(path, { throwIfNoEntry: false });
  const real = stats ? realpathSync(path) : path;
  if (!stats?.isDirectory()) return ENDING.test(name) ? [{ name, real }] : [];
  if (folders.has(real)) return [];
  folders.add(real);
  const entries = readdirSync(path).filter((entry) => !entry.startsWith("."));
  return entries.sort().flatMap((entry) => walk(join(name, entry), join(path, entry), folders));
}
