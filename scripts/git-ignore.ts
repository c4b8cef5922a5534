// Keeps secrets that lie in a project away from `git add`.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { PROJECT_FILES } from "../io/pulumi-project";
import { Failure } from "./failure";

const GIT_SECONDS = 30;

/** Everything that the manual has a user put into a project, but for what is meant to be committed. */
export const IGNORED = [
  "node_modules/",
  "pull-secret*",
  "*htpasswd",
  "*.key",
  "/api.crt",
  "/apps.crt",
  "kubeconfig",
  "*.kubeconfig",
  "etcd-*.tar.gz*",
  "log-bundle-*.tar.gz",
  "/vault/",
  "/rendered/",
  "/.pulumi/",
  "/clouds.yaml",
  "/secure.yaml",
  "/*.tfvars",
  "/*.tfvars.json",
  "/install-config.yaml",
  "/inventory/",
  "/data/",
];

/** Appends the patterns that the file lacks, and returns whether there were any. */
export function addPatterns(file: string, patterns: string[]): boolean {
  const present = existsSync(file) ? readFileSync(file, "utf8").split(/\r?\n/) : [];
  const lacking = patterns.filter((pattern) => !present.includes(pattern));
  if (lacking.length > 0) appendLines(file, lacking);
  return lacking.length > 0;
}

/** The files in this folder that were added to git before it ignored them. */
export function trackedSecrets(): string[] {
  const rules = IGNORED.filter((pattern) => pattern !== "node_modules/").map((pattern) => `--exclude=${pattern}`);
  return (git(".", "ls-files", "--cached", "--ignored", ...rules) ?? "").split("\n").filter(Boolean);
}

/** Call it before the file is written. Its folder must exist. A file without secrets may be tracked on purpose. */
export function keepOutOfGit(path: string, { mayBeTracked = false }: { mayBeTracked?: boolean } = {}): void {
  const folder = realpathSync(dirname(resolve(path)));
  const name = basename(resolve(path));
  const ownRules = join(folder, ".gitignore");
  const prefix = git(folder, "rev-parse", "--show-prefix");
  if (prefix === undefined) {
    // git is missing, or distrusts the repository, or the project is yet to become one.
    if (isInProject(folder)) addPatterns(ownRules, [patternFor(name)]);
    return;
  }
  if (git(folder, "ls-files", "--", `:(literal)${name}`)) {
    if (mayBeTracked) return;
    throw new Failure(
      `git tracks ${path}, so it would be committed. Choose another name, or run git rm --cached on it.`,
    );
  }
  const isIgnored = (): boolean => git(folder, "check-ignore", "--quiet", "--", `./${name}`) !== undefined;
  if (isIgnored()) return;
  // This list changes no file of the repository, but any .gitignore can overrule it.
  const exclude = git(folder, "rev-parse", "--git-path", "info/exclude");
  if (exclude) appendLines(resolve(folder, exclude), [patternFor(prefix + name)]);
  if (!isIgnored()) appendLines(ownRules, [patternFor(name)]);
  if (!isIgnored()) throw new Failure(`git cannot be made to ignore ${path}. Choose a place outside the repository.`);
}

/** Returns nothing if git fails. */
function git(folder: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync("git", args, { cwd: folder, encoding: "utf8", timeout: GIT_SECONDS * 1000 });
  return status === 0 ? stdout.replace(/\n$/, "") : undefined;
}

function isInProject(folder: string): boolean {
  if ([".git", ...PROJECT_FILES].some((mark) => existsSync(join(folder, mark)))) return true;
  return dirname(folder) !== folder && isInProject(dirname(folder));
}

/** A pattern cannot hold a line break, so a wildcard stands for it. */
function patternFor(path: string): string {
  return `/${path.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?")}`;
}

function appendLines(file: string, lines: string[]): void {
  const lacksLineEnd = existsSync(file) && /[^\n]$/.test(readFileSync(file, "utf8"));
  mkdirSync(dirname(file), { recursive: true });
  appendFileSync(file, `${lacksLineEnd ? "\n" : ""}${lines.join("\n")}\n`);
}
