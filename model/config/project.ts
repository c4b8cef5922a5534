// What a project's own file adds to each of its stacks.
import { problem, type Problem } from "../problems";
import { MOST_LEVELS } from "./bounded";
import { fullKey, NAMESPACE } from "./namespace";
import { isBlock, pathText, putAt, valueAt, type Path, type Settings } from "./paths";
import { readPulumiFile, type Readings } from "./pulumi-file";

export interface Project {
  /** The name of its file, such as Pulumi.yaml. */
  fileName: string;
  /** The namespace of each key that has none. */
  name: string;
  main: string;
  stackConfigDir: string;
  config: Readings;
}

/** What holds for a stack file that belongs to no project. */
export const NO_PROJECT: Project = {
  fileName: "Pulumi.yaml",
  name: NAMESPACE,
  main: ".",
  stackConfigDir: ".",
  config: { written: {}, read: {} },
};

export interface Merged extends Readings {
  /** The paths whose values are the project's. */
  inherited: Path[];
  problems: Problem[];
}

const DECLARATION_KEYS = ["value", "default", "type", "items", "description", "secret"];

export function readProject(fileName: string, text: string): Project {
  const { written, read } = readPulumiFile(text);
  const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
  return {
    fileName,
    name: textOf(written.name) ?? NO_PROJECT.name,
    main: textOf(written.main) ?? NO_PROJECT.main,
    // `config` was once the name of this key, and Pulumi still takes it.
    stackConfigDir: textOf(written.stackConfigDir) ?? textOf(written.config) ?? NO_PROJECT.stackConfigDir,
    config: { written: configOf(written), read: configOf(read) },
  };
}

export function configOf({ config }: Settings): Settings {
  return isBlock(config) ? config : {};
}

/**
 * The config of a stack file with what its project adds, by full keys. As in Pulumi, no block is merged: a key of the
 * project counts only if the stack lacks it. But that key may be a path, such as `workers.count`.
 */
export function mergeWithProject(stackFile: Readings, project: Project): Merged {
  const qualified = (file: Settings): Settings =>
    Object.fromEntries(Object.entries(configOf(file)).map(([key, value]) => [fullKey(key, project.name), value]));
  const merged: Merged = {
    written: qualified(stackFile.written),
    read: qualified(stackFile.read),
    inherited: [],
    problems: keysSetTwice(Object.keys(configOf(stackFile.written)), project),
  };
  for (const key of Object.keys(project.config.read).sort()) {
    const fault = inherit(merged, key, project);
    if (fault) merged.problems.push(problem(pathText([key]), fault));
  }
  return merged;
}

/** The path that a key of the project's `config` stands for. It starts with a full key. */
export function pathOfKey(key: string, { name }: Project): Path {
  const steps = fullKey(key, name).matchAll(/\[(\d+)\]|\["((?:[^"\\]|\\.)*)"\]|[^.[]+/g);
  return [...steps].map(([step, index, quoted]) => (index ? Number(index) : (quoted?.replaceAll('\\"', '"') ?? step)));
}

function keysSetTwice(keys: string[], { name }: Project): Problem[] {
  const seen = new Set<string>();
  return keys.flatMap((key) => {
    const full = fullKey(key, name);
    const isRepeat = seen.has(full);
    seen.add(full);
    const [namespace, own = ""] = full.split(":");
    return isRepeat ? problem(pathText([own]), `is set twice, with and without "${namespace}:".`) : [];
  });
}

/** Returns why Pulumi would refuse that key, if it would. */
function inherit(merged: Merged, key: string, project: Project): string | undefined {
  const { fileName, config } = project;
  if (!isDeclaration(config.read[key])) {
    return `has a form that Pulumi refuses in ${fileName}. There a block or a decimal number stands under "value:".`;
  }
  const path = pathOfKey(key, project);
  if (path.length > MOST_LEVELS) return `is a path of over ${MOST_LEVELS} keys, in ${fileName}.`;
  if (valueAt(merged.read, path) !== undefined) return undefined;
  // The checks edit the settings, and one project serves many stacks.
  const value = structuredClone(valueOf(config.read[key]));
  if (value === undefined) return `is missing. ${fileName} declares it, and gives no default.`;
  if (!putAt(merged.read, path, path.length > 1 ? coerced(value) : value)) {
    return `is set in ${fileName}, but the stack has no block or list for it.`;
  }
  putAt(merged.written, path, structuredClone(valueOf(config.written[key])));
  merged.inherited.push(path);
  return undefined;
}

function isDeclaration(entry: unknown): boolean {
  if (isBlock(entry)) return Object.keys(entry).every((key) => DECLARATION_KEYS.includes(key));
  return typeof entry === "number" ? Number.isInteger(entry) : entry !== null;
}

function valueOf(entry: unknown): unknown {
  return (isBlock(entry) ? (entry.default ?? entry.value) : entry) ?? undefined;
}

/** Pulumi sets such a path as `pulumi config set --path` does, where quotes count for nothing. */
function coerced(value: unknown): unknown {
  if (value === "true" || value === "false") return value === "true";
  return typeof value === "string" && /^(0|([-+]\d|[1-9])\d{0,14})$/.test(value) ? Number(value) : value;
}
