// What the mappings of openshift-ansible's variables share.
import type { Data } from "../../openshift3/data";
import { KNOWN_NAMES } from "../../openshift3/known-variables";
import type { Draft } from "../draft";
import { carry, type Carried, type System } from "../system";

export type Family = NonNullable<System["families"]>[number];

const NAMES = new Set(KNOWN_NAMES);

/** Whether a name is one of the playbooks' that fits the pattern. */
export function known(pattern: RegExp): Family["has"] {
  return (name) => NAMES.has(name) && pattern.test(name);
}

export function setVariable(draft: Draft, name: string, value: Data): void {
  draft.set(["openshift3", "variables", name], value);
}

export const passedOn: Carried = {
  to: "openshift3.variables",
  carry: (draft, name) => setVariable(draft, name, draft.raw(name)),
};

/** For a variable that is left out if there is a reason. */
export function passedOnUnless(reason: (draft: Draft, name: string) => string | undefined): Carried {
  return { ...passedOn, carry: (draft, name) => reason(draft, name) ?? carry(passedOn, draft, name) };
}

/** For a variable that the playbooks read only if another is not set. */
export function beatenBy(winner: string, mapping: Carried): Carried {
  return {
    ...mapping,
    carry: (draft, name) => (draft.value(winner) === undefined ? carry(mapping, draft, name) : `${winner} wins.`),
  };
}
