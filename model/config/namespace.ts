import { distance } from "fastest-levenshtein";
import { problem, type Problem } from "../problems";
import { boundedCopy } from "./bounded";
import { pathText, type Path, type Settings } from "./paths";
import { FILL_IN, Invalid, UNFILLED } from "./values";

export const NAMESPACE = "shiftyard";

/** A key or value that Pulumi reads as something other than its author wrote. */
export interface Misread {
  /** With `isKey`, it ends in the key as it was written. */
  path: Path;
  isKey: boolean;
  written: string;
  read: unknown;
  problem: Problem;
}

export interface OwnSettings {
  settings: Settings;
  problems: Problem[];
  misread?: Misread[];
}

/** As in Pulumi, a key with no namespace is the project's, and `NAMESPACE:config:KEY` is an old spelling. */
export function fullKey(key: string, project: string = NAMESPACE): string {
  return key.includes(":") ? key.replace(/^([^:]*):config:/, "$1:") : `${project}:${key}`;
}

/** Picks shiftyard's settings from a stack's config. A block or list may be JSON, as Pulumi hands it to a program. */
export function ownSettings(config: Settings): OwnSettings {
  const own = new Map<string, unknown>();
  const problems: Problem[] = [];
  for (const [given, value] of Object.entries(config)) {
    const [, namespace = "", key = ""] = /^([^:]*):(.*)$/s.exec(fullKey(given)) ?? [];
    if (namespace === NAMESPACE) {
      try {
        own.set(key, key === "pullSecret" ? value : decoded(value));
      } catch (error) {
        if (!(error instanceof Invalid)) throw error;
        problems.push(problem(pathText([key]), error.message));
      }
    } else if (distance(namespace.toLowerCase(), NAMESPACE) <= 2) {
      problems.push(problem(pathText([given]), `unknown namespace. Did you mean "${NAMESPACE}"?`));
    } else if (value === FILL_IN) {
      problems.push(problem(pathText([given]), UNFILLED));
    }
  }
  return { settings: Object.fromEntries(own), problems };
}

const JSON_TEXT_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|(-?\d[\d.eE+-]*)/g;

/** A number that JavaScript would round or spell differently stays text, such as 9223372036854775807. */
function decoded(value: unknown): unknown {
  if (typeof value !== "string" || !/^[[{]/.test(value)) return value;
  const exact = value.replace(JSON_TEXT_OR_NUMBER, (token, number?: string) =>
    number === undefined || String(Number(number)) === number ? token : `"${number}"`,
  );
  try {
    return boundedCopy<unknown>(JSON.parse(exact));
  } catch (error) {
    if (error instanceof SyntaxError) return value;
    throw error;
  }
}
