/** Something wrong with one setting. `message` continues a sentence that starts with the setting's path. */
export interface Problem {
  path: string;
  message: string;
  /** A warning is shown, and stops nothing. */
  warning?: true;
  /** Only the install would fail. A cluster that is installed cannot change a fixed key, so it gets a warning. */
  untilInstalled?: true;
}

export const MOST_SHOWN = 100;
const WIDEST_PATH = 32;

export function problem(path: string, message: string): Problem {
  return { path, message };
}

export function warning(path: string, message: string): Problem {
  return { path, message, warning: true };
}

export function installProblem(path: string, message: string): Problem {
  return { path, message, untilInstalled: true };
}

/** The problem as a cluster that is installed has it. */
export function onceInstalled(found: Problem): Problem {
  if (!found.untilInstalled) return found;
  return warning(found.path, `${found.message} The cluster is installed already, so this stops nothing.`);
}

export function errorsIn(problems: Problem[]): Problem[] {
  return problems.filter((found) => !found.warning);
}

export function warningsIn(problems: Problem[]): Problem[] {
  return problems.filter((found) => found.warning);
}

/** A user's value as a message shows it: short, and with control characters escaped. */
export function show(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object") return "a block of keys";
  const text = `${value as string | number | boolean}`;
  if (/^-?[\d.]{1,20}$/.test(text)) return text;
  return JSON.stringify(text.length > 70 ? `${text.slice(0, 67)}...` : text);
}

export function listProblems(subject: string, problems: Problem[], noun: string = "problem"): string {
  const shown = problems.slice(0, MOST_SHOWN);
  const width = Math.min(WIDEST_PATH, Math.max(...shown.map(({ path }) => path.length)));
  const lines = shown.map(({ path, message }) => `  ${path.padEnd(width)}   ${message}`);
  if (problems.length > shown.length) lines.push(`  and ${problems.length - shown.length} more`);
  return `${subject} has ${problems.length} ${noun}${problems.length === 1 ? "" : "s"}\n\n${lines.join("\n")}\n`;
}
