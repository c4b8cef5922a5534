// Reads YAML as Ansible and the installer do. That covers JSON, and the lists and maps in an INI inventory.
import * as yaml from "js-yaml";
import { FILL_IN } from "../config/values";
import type { Data } from "../openshift3/data";
import { Unreadable, type Place } from "./source";

const DEEPEST = 20;
const MOST_VALUES = 50_000;
const MOST_CHARACTERS = 2 ** 21;
const TRUE = /^(true|yes|on)$/i;
const FALSE = /^(false|no|off)$/i;

const { types } = yaml as unknown as { types: Record<"null" | "merge", yaml.Type> };

/** Whether this is a number that is written back as it was typed. 3.10 and 0123 are not, and so stay text. */
export function isExactNumber(text: string): boolean {
  return /^-?[\d.]{1,15}$/.test(text) && String(Number(text)) === text;
}

const SCHEMA = yaml.FAILSAFE_SCHEMA.extend({
  implicit: [
    types.null,
    types.merge,
    new yaml.Type("tag:yaml.org,2002:bool", {
      kind: "scalar",
      resolve: (text: string): boolean => TRUE.test(text) || FALSE.test(text),
      construct: (text: string): boolean => TRUE.test(text),
    }),
    new yaml.Type("tag:yaml.org,2002:float", { kind: "scalar", resolve: isExactNumber, construct: Number }),
  ],
  explicit: [
    new yaml.Type("!vault", { kind: "scalar", construct: (): string => FILL_IN }),
    new yaml.Type("!unsafe", { kind: "scalar" }),
  ],
});

/** With a line in `place`, the text is one value on that line. */
export function readYaml(text: string, place: Place, format: string = "YAML"): Data {
  let documents: unknown[];
  try {
    documents = yaml.loadAll(text, null, { schema: SCHEMA }).filter((document) => document !== null);
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(place);
    if (!(error instanceof yaml.YAMLException)) throw error;
    // The rest of a reason quotes a tag or an alias, which may be a password that starts with ! or *.
    const reason = error.reason.replace(/( ["!]|: ).*/s, "");
    throw new Unreadable({ ...place, line: place.line ?? error.mark.line + 1 }, `is not valid ${format}: ${reason}.`);
  }
  if (documents.length > 1) throw new Unreadable(place, "has several YAML documents. Save each as a file.");
  return toData(documents[0], place);
}

/** A copy of bounded size. An alias can make a small text a huge or an endless value. */
export function toData(parsed: unknown, place: Place): Data {
  let values = 0;
  let characters = 0;
  const visit = (value: unknown, depth: number): Data => {
    if (typeof value === "string") characters += value.length;
    if (depth > DEEPEST || ++values > MOST_VALUES || characters > MOST_CHARACTERS) throw tooLarge(place);
    if (value === null || value === undefined) return null;
    if (typeof value !== "object") return value as Data;
    if (Array.isArray(value)) return value.map((item) => visit(item, depth + 1));
    // This is what YAML makes of {{ name }} without quotes.
    if (Object.hasOwn(value, "[object Object]")) return FILL_IN;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item, depth + 1)]));
  };
  return visit(parsed, 0);
}

export function tooLarge(place: Place): Unreadable {
  return new Unreadable(place, `has over ${MOST_VALUES} values or ${DEEPEST} levels, which is the limit.`);
}
