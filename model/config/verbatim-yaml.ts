// Reads and writes YAML so that Pulumi takes each value for what it took it for before: 4.20 stays 4.20, and "2" text.
import * as yaml from "js-yaml";
import { Invalid } from "./values";

/** More than any stack file has, and few enough to end aliases that multiply or refer to themselves. */
const MOST_VALUES = 100_000;
const MOST_LEVELS = 30;

/** A value without quotes that a parser may take for a number, a date or a truth value. */
class Unquoted extends String {}

const unquoted = new yaml.Type("!unquoted", {
  kind: "scalar",
  resolve: (text: string): boolean => /^([+-]?\.?\d[\w.+-]*|true|false|yes|no|on|off|y|n)$/i.test(text),
  construct: (text: string): Unquoted => new Unquoted(text),
  instanceOf: Unquoted,
  represent: String,
});

const { types } = yaml as unknown as { types: Record<"null" | "merge", yaml.Type> };
const schema = yaml.FAILSAFE_SCHEMA.extend({ implicit: [types.null, types.merge, unquoted] });

export function readVerbatim(text: string): unknown {
  let left = MOST_VALUES;
  const measure = (value: unknown, level: number): void => {
    if (--left < 0 || level > MOST_LEVELS) throw new Invalid("has too many values, or nests them too deeply.");
    if (typeof value !== "object" || value === null || value instanceof Unquoted) return;
    for (const child of Object.values(value)) measure(child, level + 1);
  };
  try {
    const document = yaml.load(text, { schema });
    measure(document, 0);
    return document;
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    // The exception's own message quotes the lines around the fault, which may hold a secret.
    throw new Invalid(`is not valid YAML${error.mark ? ` at line ${error.mark.line + 1}` : ""}: ${error.reason}.`);
  }
}

/** All text is quoted and there are no aliases, so no parser can read more into it than `readVerbatim` did. */
export function writeVerbatim(document: unknown): string {
  return yaml.dump(document, { schema, forceQuotes: true, quotingType: '"', noRefs: true, lineWidth: -1 });
}
