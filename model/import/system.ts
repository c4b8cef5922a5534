// What becomes of each variable of a predecessor.
import { FILL_IN } from "../config/values";
import type { Data } from "../openshift3/data";
import type { Draft } from "./draft";
import type { Block, Source, Variable } from "./source";

/** What it returns is shown beside the variable: a remark, or if nothing was set, the reason. */
export type Carry = (draft: Draft, name: string) => string | undefined | void;

/** Without `carry`, the value goes to the setting `to` as it is. With it, `to` is for the manual. */
export interface Carried {
  to: string;
  carry?: Carry;
  remark?: string;
}

export type Mapping = Carried | { why: string };

/** In the order in which they are carried. A key of a map follows its name after a dot. */
export type Mappings = Record<string, Mapping>;

export interface System {
  title: string;
  mappings: Mappings;
  /** For variables that are too many to list. `about` names them in the manual. */
  families?: { about: string; has: (name: string) => boolean; mapping: Mapping }[];
  /** More names to suggest for a misspelt one. */
  names?: string[];
  /** What to do about a name that nobody knows. */
  unknown?: string;
  /** The usual spelling of a name, where the predecessor takes several. */
  spell?: (name: string) => string;
  /** Brings the variables of all files into the form that `mappings` expects. */
  prepare?: (variables: Variable[], sources: Source[]) => Omit<Source, "file">;
  /** Where the predecessor's default differs from shiftyard's. */
  defaults: (names: string[]) => Block;
  /** Sets what the predecessor had built in, and asks for what is still missing. Returns what else differs. */
  finish: (draft: Draft) => string[];
}

/** The same mapping for each of some names, which spaces set apart. */
export function each(names: string, mapping: Mapping): Mappings {
  return Object.fromEntries(names.split(/\s+/).map((name) => [name, mapping]));
}

export function under(prefix: string, mappings: Mappings): Mappings {
  return Object.fromEntries(Object.entries(mappings).map(([name, mapping]) => [prefix + name, mapping]));
}

/** For a value that needs another form. */
export function converted(to: string, convert: (draft: Draft, name: string) => Data): Carried {
  return { to, carry: (draft, name) => draft.set(to, convert(draft, name)) };
}

/** For a variable that counts only if `applies`. */
export function onlyIf(applies: (draft: Draft, name: string) => boolean, otherwise: string, mapping: Carried): Carried {
  return { ...mapping, carry: (draft, name) => (applies(draft, name) ? carry(mapping, draft, name) : otherwise) };
}

/** For a switch whose setting is off by default. */
export function switchFor(to: string): Carried {
  const carry: Carry = (draft, name) => {
    if (draft.text(name) === FILL_IN) return draft.set(to, FILL_IN);
    return draft.isOn(name) ? draft.set(to, true) : "It is off, as by default here.";
  };
  return { to, carry };
}

/** `check` does not read a provider's keys, so none of them may hold FILL_IN. */
export function providerKey(to: string): Carried {
  const carry: Carry = (draft, name) =>
    /^[a-z0-9.:-]+$/.test(draft.text(name))
      ? draft.setProvider(to, draft.text(name))
      : `Set it with: pulumi config set ${to} VALUE`;
  return { to, carry };
}

export function carry(mapping: Mapping, draft: Draft, name: string): string | undefined {
  if ("why" in mapping) return mapping.why;
  const value = draft.raw(name);
  const said = mapping.carry
    ? mapping.carry(draft, name)
    : draft.set(mapping.to, typeof value === "string" ? value.trim() : value);
  return said ?? mapping.remark;
}
