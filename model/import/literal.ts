// Reads YAML as Ansible and the installer do. Both follow YAML 1.1, and that covers JSON.
import * as yaml from "js-yaml";
import { FILL_IN } from "../config/values";
import type { Data } from "../openshift3/data";
import { isMap, Unreadable, type Block, type Place, type Source, type Variable } from "./source";
import { YamlKeys } from "./yaml-keys";

const DEEPEST = 20;
export const MOST_VALUES = 50_000;
const MOST_CHARACTERS = 2 ** 21;
const TRUE = /^(true|True|TRUE|yes|Yes|YES|on|On|ON)$/;
const FALSE = /^(false|False|FALSE|no|No|NO|off|Off|OFF)$/;
const STANDARD = "tag:yaml.org,2002:";

const { types } = yaml as unknown as { types: Record<"null" | "merge", yaml.Type> };

/** Whether this is a number that is written back as it was typed. 3.10 and 0123 are not, and so stay text. */
export function isExactNumber(text: string): boolean {
  return /^-?[\d.]{1,15}$/.test(text) && String(Number(text)) === text;
}

const SCHEMA = yaml.FAILSAFE_SCHEMA.extend({
  implicit: [
    types.null,
    types.merge,
    new yaml.Type(`${STANDARD}bool`, {
      kind: "scalar",
      resolve: (text: string): boolean => TRUE.test(text) || FALSE.test(text),
      construct: (text: string): boolean => TRUE.test(text),
    }),
    new yaml.Type("!number", { kind: "scalar", resolve: isExactNumber, construct: Number }),
  ],
  explicit: [
    ...scalarTags(["!vault", "!vault-encrypted"], () => FILL_IN),
    // Such a text is no template, so each start of a Jinja tag in it is escaped.
    ...scalarTags(["!unsafe"], (text) => text.replace(/\{[{%#]/g, "{{ '$&' }}")),
    ...scalarTags([`${STANDARD}int`, `${STANDARD}float`], (text) => (isExactNumber(text) ? Number(text) : text)),
    ...scalarTags([`${STANDARD}timestamp`, `${STANDARD}python/unicode`], (text) => text),
    new yaml.Type(`${STANDARD}python/dict`, { kind: "mapping" }),
  ],
});

function scalarTags(tags: string[], read: (text: string) => Data): yaml.Type[] {
  return tags.map(
    (tag) => new yaml.Type(tag, { kind: "scalar", construct: (text: string | null) => read(text ?? "") }),
  );
}

export interface YamlFile {
  file: string;
  document: Block;
  lineOf: (path: string[]) => number | undefined;
  /** The keys that lost to the same key further down. */
  repeated: NonNullable<Source["skipped"]>;
}

/** With a line in `place`, the text is one value on that line. */
export function readYaml(text: string, place: Place, format: string = "YAML"): Data {
  return toData(parse(text, place, format), place);
}

export function readYamlFile(file: string, text: string, format: string): YamlFile {
  const keys = new YamlKeys();
  const parsed = parse(text, { file }, format, keys);
  const document = toData(parsed, { file }) ?? {};
  if (!isMap(document)) throw new Unreadable({ file, line: 1 }, "must hold names with their values.");
  const repeated = keys.repeatedIn(parsed).map(({ path, line, last }) => ({
    file,
    line,
    name: path.join("."),
    kind: "overridden" as const,
    why: `${file}:${last} wins.`,
  }));
  return { file, document, lineOf: (path) => keys.lineOf(parsed, path), repeated };
}

/** The keys of the block that the file has at `path`. */
export function variablesOf({ file, lineOf }: YamlFile, block: Block, path: string[] = []): Variable[] {
  return Object.entries(block).map(([name, value]) => ({
    name,
    value,
    file,
    line: lineOf([...path, name]),
    lineOf: (below): number | undefined => lineOf([...path, name, ...below]),
  }));
}

function parse(text: string, place: Place, format: string, keys?: YamlKeys): unknown {
  // With `json`, the last of two equal keys wins.
  const options = { schema: SCHEMA, json: true, listener: keys?.listener };
  let documents: unknown[];
  try {
    documents = yaml.loadAll(text, null, options).filter((document) => document !== null);
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(place);
    if (!(error instanceof yaml.YAMLException)) throw error;
    // The rest of a reason quotes a tag or an alias, which may be a password that starts with ! or *.
    const reason = error.reason.replace(/( ["!]|: ).*/s, "");
    throw new Unreadable({ ...place, line: place.line ?? error.mark.line + 1 }, `is not valid ${format}: ${reason}.`);
  }
  if (documents.length > 1) throw new Unreadable(place, "has several YAML documents. Save each as a file.");
  return documents[0];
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
