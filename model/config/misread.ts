// Finds the values that Pulumi changes on their way from a file to the program, such as a tag 0123 that arrives as 83.
import { errorsIn, installProblem, problem, show, warning, type Problem } from "../problems";
import { describeSetting, isFixed } from "./describe";
import { secretsIn } from "./find-secrets";
import type { Misread } from "./namespace";
import { isBlock, pathText, putAt, valueAt, type Path, type Settings } from "./paths";
import { plainValue } from "./plain-values";
import type { Readings } from "./pulumi-file";
import { secretSettingsIn } from "./secret-settings";

/** What a setting takes. `data` is for an inventory, where a value keeps whichever type it has. */
type Kind = "text" | "number" | "boolean" | "data";

export function findMisread(settings: Readings): Misread[] {
  const secrets = secretPathsIn(settings.written);
  const found: Misread[] = [];
  const add = (path: Path, isKey: boolean, written: string, read: unknown): void => {
    const message = secrets.has(pathText(path)) ? SECRET_MISREAD : advice(written, read, isKey);
    found.push({
      path,
      isKey,
      written,
      read,
      problem: (isFixed(path) ? installProblem : problem)(pathText(path), message),
    });
  };
  const visit = (written: unknown, read: unknown, path: Path): void => {
    if (typeof written === "string") {
      if (changesMeaning(written, read, path)) add(path, false, written, read);
      return;
    }
    for (const [key, child] of childrenOf(written)) {
      const readKey = valueAt(read, [key]) === undefined ? String(plainValue(String(key))) : key;
      if (readKey !== key) add([...path, key], true, String(key), plainValue(String(key)));
      visit(child, valueAt(read, [readKey]), [...path, key]);
    }
  };
  visit(settings.written, settings.read, []);
  return found;
}

/**
 * Compares what the program got with the files that it can see. Those need not be the ones that Pulumi has read, so a
 * value counts as misread only if it has arrived so. Where a number from elsewhere stands for text, nobody can tell.
 */
export function misreadOnArrival(arrived: Settings, files: Readings): { misread: Misread[]; problems: Problem[] } {
  const misread = findMisread(files).filter((one) => hasArrived(one, arrived));
  const problems: Problem[] = [];
  const visit = (value: unknown, inFiles: unknown, path: Path): void => {
    const isTyped = typeof value === "number" || typeof value === "boolean";
    if (isTyped && value !== inFiles && kindOf(path) === "text") problems.push(warning(pathText(path), UNSEEN));
    for (const [key, child] of childrenOf(value)) visit(child, valueAt(inFiles, [key]), [...path, key]);
  };
  visit(arrived, files.read, []);
  return { misread, problems };
}

/**
 * The settings with the misread values put back, so that the other messages speak of what the user wrote. A cluster
 * that is installed keeps a fixed key as it was read, since that is what it has recorded.
 */
export function asWritten(settings: Settings, misread: Misread[], installed: boolean = false): Settings {
  const restored = misread.filter(({ isKey, path }) => !isKey && !(installed && isFixed(path)));
  if (restored.length === 0) return settings;
  const copy = structuredClone(settings);
  for (const { path, written } of restored) putAt(copy, path, written);
  return copy;
}

/** Leaves out the values that one of the `others` refuses anyway, since quotes would not mend them. */
export function misreadProblems(misread: Misread[], others: Problem[]): Problem[] {
  const refused = errorsIn(others).filter(({ untilInstalled }) => !untilInstalled);
  const paths = new Set(refused.map(({ path }) => path));
  return misread.map((one) => one.problem).filter(({ path }) => !paths.has(path));
}

const SECRET_MISREAD = "has no quotes, and Pulumi reads it as something else. Set it with pulumi config set --secret.";

const UNSEEN =
  "is text, but has come as a number or boolean from outside the stack's file. Put it in quotes there: " +
  "without them, 0123 arrives as 83, and 1.10 as 1.1.";

function advice(written: string, read: unknown, isKey: boolean): string {
  const short = written.length > 70 ? `${written.slice(0, 67)}...` : written;
  const isValue = typeof read === "boolean" || Number.isFinite(read);
  const other = isValue ? `, or ${String(read)} if you mean that` : "";
  const reading = isValue ? String(read) : show(read);
  return `${isKey ? "has the name" : "is"} ${short}, which Pulumi reads as ${reading}. Write "${short}" in quotes${other}.`;
}

function changesMeaning(written: string, read: unknown, path: Path): boolean {
  const scalar = read as string | number | boolean | undefined;
  if (scalar === undefined || written === String(scalar)) return false;
  const kind = kindOf(path);
  if (typeof read === "boolean") return kind === "text" || kind === "number";
  // A count of 1_000 or 3.0 means what it says. One of 010 is read as octal.
  if (kind === "number") return /^[-+]?0\d/.test(written) && Number(written) !== read;
  return kind !== undefined;
}

/** An unknown key has no kind, and is refused for its name. */
function kindOf(path: Path): Kind | undefined {
  if (path[0] === "openshift3" && (path[1] === "variables" || path[1] === "identityProviders")) return "data";
  // Most lists describe no entry of their own, and hold text.
  const described =
    describeSetting(path) ?? (typeof path.at(-1) === "number" ? describeSetting(path.slice(0, -1)) : undefined);
  if (!described || described.properties) return undefined;
  if (described.title === "true or false") return "boolean";
  return /^[\d.]+( to |, )\d/.test(described.title ?? "") ? "number" : "text";
}

function hasArrived({ path, isKey, written, read }: Misread, arrived: Settings): boolean {
  if (isKey) return valueAt(arrived, [...path.slice(0, -1), String(read)]) !== undefined;
  const value = String(valueAt(arrived, path));
  // A date has one spelling from a stack file, and another from the project's.
  const [expected = ""] = /^\d{4}-\d\d-\d\d/.exec(String(read)) ?? [];
  return value !== written && (expected ? value.startsWith(expected) : value === String(read));
}

function secretPathsIn(settings: Settings): Set<string> {
  const secrets = [...secretSettingsIn(settings), ...secretsIn({ openshift3: settings.openshift3 })];
  return new Set(secrets.map(({ path }) => pathText(path)));
}

function childrenOf(value: unknown): [string | number, unknown][] {
  if (Array.isArray(value)) return [...(value as unknown[]).entries()];
  return isBlock(value) ? Object.entries(value) : [];
}
