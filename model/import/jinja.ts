// Works out the templates that only name another variable or escape text. Any other needs Ansible, and becomes FILL_IN.
import { holdsSecret } from "../config/find-secrets";
import { FILL_IN } from "../config/values";
import type { Data } from "../openshift3/data";
import { readPythonLiteral } from "./python-literal";
import { mapTexts, type Variable } from "./source";

const ONLY_REFERENCE = /^\{\{\s*(\w+)\s*\}\}$/;

/** A raw block, a text in quotes, a variable's name, or else the start of what cannot be worked out. */
const TAG =
  /\{%\s*raw\s*%\}(.*?)\{%\s*endraw\s*%\}\n?|\{\{\s*(?:'([^'\\]*)'|"([^"\\]*)"|(\w+))\s*\}\}|\{[{%]|\{#(?=\s)/gs;

const DEEPEST = 5;
const LONGEST = 1000;
const MOST_TAGS = 200;

/** A name that hints at a secret is never followed, so its value cannot surface under a harmless one. */
const DELICATE = /pass|pw|secret|token|key|auth|cred|vault|hook|_ak$/i;

export function resolveTemplates(variables: Variable[]): Variable[] {
  const given = new Map(variables.map((variable) => [variable.name, variable]));
  const resolved = new Map<string, Data>();

  const valueOf = (name: string, depth: number): Data => {
    const variable = given.get(name);
    if (!variable || DELICATE.test(name) || depth > DEEPEST) return FILL_IN;
    if (!resolved.has(name)) {
      const value = resolve(variable, depth + 1);
      resolved.set(name, JSON.stringify(value).length > LONGEST ? FILL_IN : value);
    }
    return resolved.get(name) ?? null;
  };

  const resolve = (variable: Variable, depth: number): Data =>
    mapTexts(variable.value, (text) => {
      // A value that is one other variable has that one's type.
      const only = ONLY_REFERENCE.exec(text)?.[1];
      if (only) return valueOf(only, depth);
      const filled = fill(text, (name) => textOf(valueOf(name, depth)));
      // The text stays if it shows that the gap is for a secret, so that the notes ask for it as one.
      if (filled.includes(FILL_IN)) return holdsSecret(filled) ? filled : FILL_IN;
      const isData = filled !== text && /^[[{](?![{%#])/.test(text);
      return (isData ? readPythonLiteral(filled, variable) : undefined) ?? filled;
    });

  return variables.map((variable) => ({ ...variable, value: resolve(variable, 0) }));
}

function fill(template: string, textFor: (name: string) => string): string {
  if (template.split(/\{[{%]/).length > MOST_TAGS) return FILL_IN;
  const filled = template.replace(TAG, (_, raw?: string, single?: string, double?: string, name?: string) =>
    name ? textFor(name) : (raw ?? single ?? double ?? FILL_IN),
  );
  return filled.length > template.length + LONGEST ? FILL_IN : filled;
}

/** As Jinja prints a value inside a longer text. */
function textOf(value: Data): string {
  if (typeof value === "boolean") return value ? "True" : "False";
  return typeof value === "object" ? FILL_IN : String(value);
}
