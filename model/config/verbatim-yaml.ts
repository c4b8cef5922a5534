// Reads and writes YAML so that Pulumi takes each value for what it took it for before: 4.20 stays 4.20, and "2" text.
import * as yaml from "js-yaml";
import { boundedCopy } from "./bounded";
import { plainValue } from "./plain-values";
import { TEXT_SCHEMA } from "./pulumi-file";
import { Invalid } from "./values";

/** A value without quotes that a parser may take for a number, a date or a truth value. */
class Unquoted extends String {}

const unquoted = new yaml.Type("!unquoted", {
  kind: "scalar",
  resolve: (text: string): boolean =>
    /^([+-]?\.?\d[\w.+-]*|true|false|yes|no|on|off|y|n)$/i.test(text) || plainValue(text) !== text,
  construct: (text: string): Unquoted => new Unquoted(text),
  instanceOf: Unquoted,
  represent: String,
});

const schema = TEXT_SCHEMA.extend({ implicit: [unquoted] });

export function readVerbatim(text: string): unknown {
  try {
    return boundedCopy(yaml.load(text, { schema }));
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

/** For a project whose files are JSON. A number is written as Pulumi would read it. */
export function writeVerbatimJson(document: unknown): string {
  const typed = (_: string, value: unknown): unknown => (value instanceof Unquoted ? plainValue(String(value)) : value);
  return `${JSON.stringify(document, typed, 2)}\n`;
}
