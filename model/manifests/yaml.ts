// Reads a manifest's YAML or JSON as `oc` does. No message quotes the text, since it may be a Secret.
import * as yaml from "js-yaml";
import { pastedHint } from "../config/pasted";
import { plainValue } from "../config/plain-values";
import { TEXT_SCHEMA } from "../config/pulumi-file";
import { Invalid } from "../config/values";

export interface Document {
  /** Where it starts, from 1. */
  line: number;
  value: unknown;
}

/** Kubernetes reads YAML 1.1, which has more words for these. */
const TRUE = /^(y|Y|yes|Yes|YES|on|On|ON)$/;
const FALSE = /^(n|N|no|No|NO|off|Off|OFF)$/;

/** A number that would not come through JavaScript or JSON as it is. */
class Inexact extends String {}

/** Kubernetes has the numbers of Pulumi's parser, and takes a date for text. */
function scalarOf(text: string): unknown {
  if (TRUE.test(text) || FALSE.test(text)) return TRUE.test(text);
  const value = plainValue(text);
  if (typeof value === "number") return Number.isFinite(value) ? value : new Inexact(text);
  if (typeof value === "boolean") return value;
  return /^-?[1-9]\d{15,18}$/.test(text) ? new Inexact(text) : text;
}

const plain = new yaml.Type("!plain", {
  kind: "scalar",
  resolve: (text: string): boolean => scalarOf(text) !== text,
  construct: scalarOf,
});

const schema = TEXT_SCHEMA.extend({ implicit: [plain] });

/** Leaves out the empty documents. Their aliases are written out, up to `mostCharacters` in all. */
export function readDocuments(text: string, mostCharacters: number): Document[] {
  const lines: number[] = [];
  let depth = 0;
  const listener = (event: yaml.EventType, { line }: yaml.State): void => {
    if (event === "open" && depth === 0) lines.push(line + 1);
    depth += event === "open" ? 1 : -1;
  };
  let values: unknown[];
  try {
    values = yaml.loadAll(text, null, { schema, listener });
  } catch (error) {
    throw error instanceof yaml.YAMLException ? syntaxError(error, text) : error;
  }
  const budget = { characters: mostCharacters };
  return values
    .map((value, index) => ({ line: lines[index] ?? 1, value }))
    .filter(({ value }) => value !== null && value !== undefined)
    .map(({ line, value }) => ({ line, value: writtenOut(value, line, budget) }));
}

/** The parser's reason can end in the user's text, such as a password that starts with * or !. */
export function syntaxError({ reason, mark }: yaml.YAMLException, text: string, firstLine: number = 1): Invalid {
  const hint = text.includes("\0") ? " Save it as UTF-8." : pastedHint("\n".repeat(firstLine - 1) + text);
  const cause = reason.replace(/(: | "| !<).*/s, "");
  return new Invalid(`is not valid YAML at line ${firstLine + (mark?.line ?? 0)}: ${cause}.${hint}`);
}

/** The schemas of some CRDs are 40 levels deep. */
const MOST_LEVELS = 200;

function writtenOut(whole: unknown, line: number, budget: { characters: number }): unknown {
  const copy = (value: unknown, level: number): unknown => {
    budget.characters -= typeof value === "string" ? value.length : 1;
    if (budget.characters < 0 || level > MOST_LEVELS) {
      throw new Invalid(`has aliases that multiply or hold themselves, in the object at line ${line}.`);
    }
    if (value instanceof Inexact) {
      throw new Invalid(`has a number too large to carry, in the object at line ${line}. Put it in quotes.`);
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => copy(item, level + 1));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [copy(key, level), copy(item, level + 1)]));
  };
  return copy(whole, 0);
}
