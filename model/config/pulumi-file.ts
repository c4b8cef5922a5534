// The YAML of a stack file or a project file. It is parsed both as its author wrote it and as Pulumi reads it.
import * as yaml from "js-yaml";
import { problem, type Problem } from "../problems";
import { boundedCopy } from "./bounded";
import { pastedHint } from "./pasted";
import { isBlock, type Settings } from "./paths";
import { plainValue } from "./plain-values";
import { Invalid } from "./values";

export const LARGEST_FILE_BYTES = 1024 * 1024;

export interface Readings<T = Settings> {
  /** Every key and value is text, as it was typed. */
  written: T;
  /** A key or value without quotes may have become a number, a boolean or a date. */
  read: T;
}

export class UnreadableFile extends Error {
  constructor(readonly problem: Problem) {
    super(`${problem.path} ${problem.message}`);
  }
}

const plain = new yaml.Type("!plain", {
  kind: "scalar",
  resolve: (text: string): boolean => plainValue(text) !== text,
  construct: plainValue,
});

const { types } = yaml as unknown as { types: Record<"null" | "merge", yaml.Type> };
export const TEXT_SCHEMA = yaml.FAILSAFE_SCHEMA.extend({ implicit: [types.null, types.merge] });
const PULUMI_SCHEMA = TEXT_SCHEMA.extend({ implicit: [plain] });

/** JSON is YAML too. A file that is no block of keys counts as empty. */
export function readPulumiFile(text: string): Readings {
  return { written: load(text, TEXT_SCHEMA), read: load(text, PULUMI_SCHEMA) };
}

/** Puts each text in quotes that Pulumi would take for something else. */
export function writePulumiFile(document: Settings): string {
  return yaml.dump(document, { schema: yaml.DEFAULT_SCHEMA.extend({ implicit: [plain] }), noRefs: true });
}

function load(text: string, schema: yaml.Schema): Settings {
  try {
    const document = yaml.load(text, { schema });
    return isBlock(document) ? boundedCopy(document) : {};
  } catch (error) {
    if (error instanceof Invalid) throw new UnreadableFile(problem("the file", error.message));
    if (!(error instanceof yaml.YAMLException)) throw error;
    // The exception's own message quotes the lines around the fault, which may hold a secret.
    const place = error.mark ? `line ${error.mark.line + 1}` : "the file";
    const hint = text.includes("\0") ? " Save the file as UTF-8." : pastedHint(text);
    throw new UnreadableFile(problem(place, `is not valid YAML: ${error.reason}.${hint}`));
  }
}
