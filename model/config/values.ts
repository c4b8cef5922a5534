// The kinds of value that a setting can have. Each takes the value as people type it and returns one spelling.
import { closest, distance } from "fastest-levenshtein";
import * as z from "zod";
import { isAddress, isCidr, networkOf, type Cidr } from "../cidr";
import { show } from "../problems";

/** Thrown by a reader. The message continues a sentence that starts with the setting's path. */
export class Invalid extends Error {}

/** Stands for a secret that is hidden, or cannot be read. */
export const MASK = "masked";

/** Holds the place of a value that only the user knows. No setting takes it. */
export const FILL_IN = "FILL_IN";

export const UNFILLED = "is yet to be filled in.";

export type Value<T> = z.ZodType<T, unknown>;

const LABEL = /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/;
const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600 };
const LONGEST_WAIT_HOURS = 12;

export function reject(text: string, reason: string): never {
  throw new Invalid(`is ${show(text)}, but ${reason}`);
}

export function didYouMean(text: string, choices: readonly string[]): string {
  if (choices.length === 0 || text.length > 100) return "";
  const lower = choices.map((choice) => choice.toLowerCase());
  const typed = text.toLowerCase();
  const nearest = closest(typed, lower);
  const near = distance(typed, nearest) <= Math.max(2, Math.floor(nearest.length / 3));
  const match = near ? nearest : lower.find((choice) => typed.length > 2 && choice.includes(typed));
  return match === undefined ? "" : ` Did you mean "${choices[lower.indexOf(match)]}"?`;
}

/** A single value. YAML and Pulumi disagree on which are numbers, so every reader starts from trimmed text. */
export function scalar<T>(kind: string, read: (text: string) => T): Value<T> {
  return z
    .unknown()
    .transform((value, context) => {
      try {
        if (value === undefined) throw new Invalid("is missing.");
        if (typeof value === "object") throw new Invalid(`is ${show(value)}, but must be one value (${kind}).`);
        const text = `${value as string | number | boolean}`.trim();
        if (text === FILL_IN) throw new Invalid(UNFILLED);
        return read(text);
      } catch (error) {
        if (!(error instanceof Invalid)) throw error;
        context.addIssue({ code: "custom", message: error.message });
        return z.NEVER;
      }
    })
    .meta({ title: kind });
}

/** A list without repeats. One value, or several in one line of text, count as a list too. */
export function list<T>(item: Value<T>, most: number, separator: RegExp = /[\s,]+/): Value<T[]> {
  const split = (value: unknown): unknown =>
    value === undefined || typeof value === "object"
      ? value
      : `${value as string | number | boolean}`.split(separator).filter((part) => part.trim() !== "");
  const short = z.unknown().refine((value) => !Array.isArray(value) || value.length <= most, {
    error: `has more than ${most} entries, which is the limit.`,
    abort: true,
  });
  return z
    .preprocess(split, short.pipe(z.array(item)))
    .transform((items) => [...new Set(items)])
    .meta({ title: `list of ${item.meta()?.title}` });
}

export function matching(kind: string, pattern: RegExp, example: string): Value<string> {
  return scalar(kind, (text) => (pattern.test(text) ? text : reject(text, `must look like ${example}.`)));
}

export function oneOf<const T extends string>(choices: readonly T[], aliases: Record<string, T> = {}): Value<T> {
  const known = new Map<string, T>([...choices.map((choice): [T, T] => [choice, choice]), ...Object.entries(aliases)]);
  return scalar(
    choices.join(", "),
    (text) =>
      known.get(text.toLowerCase()) ??
      reject(text, `must be one of ${choices.join(", ")}.${didYouMean(text, choices)}`),
  ).meta({ title: choices.join(", "), examples: [...choices] });
}

export function readInteger(text: string, least: number, most: number): number {
  // Pulumi reads 010 as octal, so a leading zero is ambiguous.
  if (!/^[+-]?(0|[1-9]\d*)(\.0+)?$/.test(text)) reject(text, `must be a plain whole number from ${least} to ${most}.`);
  const value = Number(text);
  return value >= least && value <= most ? value : reject(text, `must be from ${least} to ${most}.`);
}

export function integer(least: number, most: number): Value<number> {
  return scalar(`${least} to ${most}`, (text) => readInteger(text, least, most));
}

export function isDomain(text: string): boolean {
  return text.length <= 253 && text.split(".").every((part) => LABEL.test(part));
}

export function readDomain(text: string): string {
  const name = text.toLowerCase().replace(/\.$/, "");
  return isDomain(name) ? name : reject(text, "must be a DNS name such as example.com: letters, digits, dashes, dots.");
}

export function readCidr(text: string): Cidr {
  if (text.includes(":")) reject(text, "only IPv4 is supported.");
  if (!isCidr(text) || /\/0\d/.test(text)) reject(text, "must be an IPv4 network such as 10.0.0.0/22.");
  const network = networkOf(text);
  return network === text ? text : reject(text, `that is an address inside a network. Did you mean ${network}?`);
}

const FLAGS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

export const flag: Value<boolean> = scalar(
  "true or false",
  (text) => FLAGS.get(text.toLowerCase()) ?? reject(text, "must be true or false."),
);

export const label: Value<string> = scalar("DNS label", (text) =>
  LABEL.test(text.toLowerCase())
    ? text.toLowerCase()
    : reject(text, "must be at most 63 letters, digits and dashes, with no dash at either end."),
);

export const domain: Value<string> = scalar("DNS name", readDomain);

export const cidr: Value<Cidr> = scalar("CIDR", readCidr);

export const cidrOrAddress: Value<Cidr> = scalar("CIDR", (text) => (isAddress(text) ? `${text}/32` : readCidr(text)));

export const address: Value<string> = scalar("IPv4 address", (text) =>
  isAddress(text) ? text : reject(text, "must be an IPv4 address."),
);

export const word: Value<string> = scalar("text", (text) =>
  /^[^\p{Cc}]{1,255}$/u.test(text) ? text : reject(text, "must be one line of 1 to 255 characters."),
);

/** A pattern. Without a dot, a container tool would take the name for a folder on Docker Hub. */
export const REGISTRY = String.raw`[a-z0-9-]+(\.[a-z0-9-]+)+(:\d{1,5})?`;

export const containerImage: Value<string> = matching(
  "container image",
  RegExp(String.raw`^(?=.{1,400}$)${REGISTRY}(/[a-z0-9._-]+)+(:\w[\w.-]{0,127})?(@sha256:[0-9a-f]{64})?$`),
  "quay.io/NAME/release:TAG, with its registry",
);

export const folderUrl: Value<string> = scalar("URL", (text) => {
  if (/^https?:\/\/[\w.:-]+(\/[\w.~%+/-]*)?$/.test(text)) return text.replace(/\/+$/, "");
  throw new Invalid("must be the http or https URL of a folder, with no login and no query.");
});

/** Read as seconds. */
export const duration: Value<number> = scalar("duration", (text) => {
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?) ?([smh])(?:ec|in|econd|inute|our|r)?s?$/i.exec(text) ?? [];
  const seconds = Math.round(Number(count) * (SECONDS[unit.toLowerCase()] ?? NaN));
  if (Number.isNaN(seconds)) reject(text, "must be a time with its unit, such as 90s, 20m or 2h.");
  if (seconds < 1 || seconds > LONGEST_WAIT_HOURS * 3600) reject(text, `must be from 1s to ${LONGEST_WAIT_HOURS}h.`);
  return seconds;
});
