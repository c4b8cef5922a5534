// The files of a new project, but for its stack file.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { editorSchema } from "../../model/config/editor-schema";
import { NAMESPACE } from "../../model/config/namespace";
import { isBlock } from "../../model/config/paths";
import { Failure } from "../failure";
import { readUpTo } from "../read-file";

interface Manifest {
  private?: boolean;
  type?: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export const SCHEMA_FILE = "shiftyard.schema.json";

/** Paths in examples/github, and in a project's .github. */
export const PULL_REQUEST_FILES = [
  "workflows/preview.yml",
  "workflows/report.yml",
  "actions/environments/action.yml",
  "actions/setup/action.yml",
];
/** A project can do without these, or have files of its own by these names. */
export const UPDATE_FILES = ["workflows/up.yml", "workflows/up-stack.yml", "workflows/drift.yml"];

const PROJECT = `# The name is the namespace of the settings, and part of every resource's URN. Keep it.
name: ${NAMESPACE}
description: OpenShift clusters, one for each stack file
runtime:
  name: nodejs
  options:
    typescript: false
main: index.js
`;

const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;

export const schemaText = (): string => json(editorSchema());

/** `root` is this package's folder. */
export function projectFiles(root: string): Record<string, string> {
  return {
    "Pulumi.yaml": PROJECT,
    "index.js": 'module.exports = require("shiftyard").program;\n',
    [SCHEMA_FILE]: schemaText(),
    ...githubFiles(root, PULL_REQUEST_FILES),
  };
}

export function githubFiles(root: string, paths: string[]): Record<string, string> {
  const example = (path: string): string => readFileSync(join(root, "examples/github", path), "utf8");
  return Object.fromEntries(paths.map((path) => [`.github/${path}`, example(path)]));
}

export function lackingGitHubFiles(root: string, paths: string[]): Record<string, string> {
  const lacking = paths.filter((path) => !hasGitHubFile(path));
  return githubFiles(root, lacking);
}

export function hasGitHubFile(path: string, folder: string = "."): boolean {
  return existsSync(join(folder, ".github", path));
}

export function usesWorkflows(folder: string): boolean {
  return ["workflows/preview.yml", ...UPDATE_FILES].some((path) => hasGitHubFile(path, folder));
}

export function writeFiles(files: Record<string, string>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

/** The folder's package.json, with the dependencies that it lacks. */
export function manifestText(root: string): string {
  const own: Manifest = existsSync("package.json") ? readManifest("package.json") : { private: true };
  if (own.type === "module") {
    throw new Failure('package.json has "type": "module", but the project is CommonJS. Use another folder.');
  }
  const lacking = Object.entries(sourcesOf(root)).filter(([name]) => !own.devDependencies?.[name]);
  return json({ ...own, dependencies: { ...Object.fromEntries(lacking), ...own.dependencies } });
}

/** Where this copy was installed from. With `npx --package`, a folder of npm's cache has that. */
function sourcesOf(root: string): Record<string, string> {
  const local = (...path: string[]): string => `file:${relative(".", resolve(...path)).replaceAll("\\", "/")}`;
  const owner = resolve(root, "../../package.json");
  const isInstalled = basename(dirname(root)) === "node_modules" && existsSync(owner);
  const { dependencies, devDependencies } = isInstalled ? readManifest(owner) : {};
  const given = dependencies?.shiftyard ?? devDependencies?.shiftyard;
  if (given) {
    // The project names Pulumi's SDKs itself, since Pulumi looks for them there and their versions are the user's choice.
    const { peerDependencies = {} } = readManifest(join(root, "package.json"));
    const tested = Object.entries(peerDependencies).map(([name, ranges]): [string, string] => [
      name,
      ranges.replace(/ \|\|.*/, ""),
    ]);
    return {
      ...Object.fromEntries(tested),
      shiftyard: given.startsWith("file:") ? local(dirname(owner), given.slice(5)) : given,
    };
  }
  // npm only links a checkout, which then uses its own SDKs. Pulumi must find the same copy of its own from the project.
  return { "@pulumi/pulumi": local(root, "node_modules/@pulumi/pulumi"), shiftyard: local(root) };
}

function readManifest(path: string): Manifest {
  const text = readUpTo(path, 2 ** 20, "package.json");
  try {
    const manifest: unknown = JSON.parse(text);
    if (isBlock(manifest)) return manifest;
  } catch {
    // The parser's message quotes the file, whose URLs may hold a login.
  }
  throw new Failure(`${path} is not a JSON object. Nothing was written.`);
}
