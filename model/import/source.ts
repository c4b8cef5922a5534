// What a predecessor's file holds, whatever its format.
import type { Data } from "../openshift3/data";

export type Block = Record<string, Data>;

export interface Place {
  file: string;
  line?: number;
}

/**
 * A value has the type that the file gave it, but a number that would lose its form, such as 3.10, is text.
 * A value that only another program could work out is FILL_IN.
 */
export interface Variable extends Place {
  name: string;
  value: Data;
  /** The line of a key inside the value. */
  lineOf?: (path: string[]) => number | undefined;
  /** Ansible takes a comment after a plain text in an INI inventory for a part of the value. */
  withoutComment?: Data;
  /** It comes from group_vars or host_vars, and so beats what the inventory gives any group. */
  inVarsFile?: boolean;
  /** What the notes should say about how the value was read. */
  remark?: string;
}

/** A section of an inventory, with what `[NAME:children]` and `[NAME:vars]` add to it. */
export interface Group extends Place {
  name: string;
  hosts: { name: string; variables: Variable[] }[];
  children: string[];
  variables: Variable[];
}

export interface Source {
  file: string;
  /** The absolute path of a YAML file, split into its names. It tells Ansible whose variables these are. */
  path?: string[];
  variables: Variable[];
  groups?: Group[];
  /** What the file holds beside variables, with the reason why that is not read. */
  skipped?: (Place & { name: string; why: string; kind?: "carried" | "empty" | "overridden" })[];
}

export const MOST_VARIABLES = 5000;
export const MOST_HOSTS = 2000;

export function placeText({ file, line }: Place): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** Ends an import. The reason never quotes a value, which may be a secret. */
export class Unreadable extends Error {
  constructor(place: Place, reason: string) {
    super(`${placeText(place)}: ${reason}`);
  }
}

export function tooMany(place: Place): Unreadable {
  return new Unreadable(place, `takes the import past ${MOST_VARIABLES} variables, which is the limit.`);
}

export function isMap(value: Data | undefined): value is Block {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isEmpty(value: Data | undefined): boolean {
  if (typeof value === "string") return value.trim() === "";
  return value === undefined || value === null || (typeof value === "object" && Object.keys(value).length === 0);
}

export function mapTexts(value: Data, change: (text: string) => Data): Data {
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isMap(value)) return typeof value === "string" ? change(value) : value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, change)]));
}
