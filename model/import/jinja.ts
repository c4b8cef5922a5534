// Works out the templates that only name another variable. Any other needs Ansible, and becomes FILL_IN.
import { FILL_IN } from "../config/values";
import type { Data } from "../openshift3/data";
import { mapTexts, type Variable } from "./source";

const REFERENCE = /\{\{\s*(\w+)\s*\}\}/g;
const DEEPEST = 5;
const LONGEST = 1000;
const MOST_REFERENCES = 10;

/** A name that hints at a secret is never followed, so its value cannot surface under a harmless one. */
const DELICATE = /pass|pw|secret|token|key|auth|cred|vault|_ak$/i;

export function resolveTemplates(variables: Variable[]): Variable[] {
  const values = new Map(variables.map(({ name, value }) => [name, value]));
  const resolved = new Map<string, string>();
  const valueOf = (name: string, depth: number): string => {
    const value = values.get(name);
    if (DELICATE.test(name) || typeof value === "object" || value === undefined || depth > DEEPEST) return FILL_IN;
    const text = resolved.get(name) ?? resolve(String(value), depth + 1);
    resolved.set(name, text);
    return text.length > LONGEST ? FILL_IN : text;
  };
  const resolve = (text: string, depth: number): string => {
    if ((text.match(REFERENCE)?.length ?? 0) > MOST_REFERENCES) return FILL_IN;
    const result = text.replace(REFERENCE, (_, name: string) => valueOf(name, depth));
    return /\{[{%]/.test(result) || result.includes(FILL_IN) ? FILL_IN : result;
  };
  return variables.map((variable) => ({
    ...variable,
    value: mapTexts(variable.value, (text): Data => resolve(text, 0)),
  }));
}
