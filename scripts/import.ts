import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { isVault, pathOf, readPredecessorFile } from "../io/predecessor-file";
import { LARGEST_FILE_BYTES } from "../model/config/pulumi-file";
import { importSources } from "../model/import";
import { notesOf } from "../model/import/notes";
import { Unreadable, type Source } from "../model/import/source";
import { isPassedOver, VARS_FOLDERS, varsFileAt } from "../model/import/vars-files";
import { Failure } from "./failure";
import { readUpTo } from "./read-file";

export async function importFiles(names: string[], { out = "-" }: { out?: string }): Promise<void> {
  try {
    const sources = await readSources(names);
    const imported = importSources(sources);
    imported.differences.push(...unnamedVarsFolders(sources));
    if (out === "-") process.stdout.write(imported.stackFile);
    else writeNew(out, imported.stackFile);
    process.stderr.write(notesOf(imported) + (out === "-" ? "" : `\nWrote ${out}\n`));
  } catch (error) {
    throw error instanceof Unreadable ? new Failure(error.message) : error;
  }
}

async function readSources(names: string[]): Promise<Source[]> {
  const sources: Source[] = [];
  const files = new Map(names.flatMap(filesOf).map((file) => [resolve(file), file]));
  for (const file of files.values()) {
    const text = readUpTo(file, LARGEST_FILE_BYTES, "file to import");
    // A folder of variables often has one such file. It ends the import only if it was named itself.
    if (isVault(text) && !names.includes(file)) {
      const skipped = [{ file, name: "the whole file", why: "It is encrypted with Ansible Vault." }];
      sources.push({ file, path: pathOf(file), variables: [], skipped });
    } else {
      sources.push(await readPredecessorFile(file, text));
    }
  }
  return sources;
}

/** group_vars, host_vars or a folder in them stands for the files that Ansible reads there. */
function filesOf(name: string): string[] {
  const isVars = pathOf(name).some((folder) => VARS_FOLDERS.includes(folder));
  if (!isVars || !statSync(name, { throwIfNoEntry: false })?.isDirectory()) return [name];
  const files = readdirSync(name, { recursive: true, encoding: "utf8" })
    .map((below) => join(name, below))
    .filter((file) => {
      const varsFile = varsFileAt(pathOf(file));
      return varsFile && !isPassedOver(varsFile) && statSync(file, { throwIfNoEntry: false })?.isFile();
    });
  if (files.length === 0) throw new Failure(`${name} has no file of variables.`);
  return files.sort();
}

/** Ansible reads these folders beside an inventory by itself, and their variables beat the inventory's. */
function unnamedVarsFolders(sources: Source[]): string[] {
  const folders = sources
    .filter(({ file, groups }) => groups && file !== "-")
    .flatMap(({ file }) => VARS_FOLDERS.map((folder) => join(dirname(file), folder)));
  const isRead = (folder: string): boolean =>
    sources.some(({ file }) => resolve(file).startsWith(resolve(folder) + sep));
  return [...new Set(folders)]
    .filter((folder) => existsSync(folder) && !isRead(folder))
    .map((folder) => `Ansible also read ${folder}, which wins over the inventory. Import again, and name it too.`);
}

function writeNew(file: string, text: string): void {
  try {
    writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "EEXIST") throw new Failure(`${file} exists, and may hold a stack's secrets. Choose another file.`);
    throw code === "ENOENT" ? new Failure(`The folder ${dirname(file)} does not exist.`) : error;
  }
}
