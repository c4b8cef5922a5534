// Works out the Terraform expressions that only refer to variables and locals. Any other is FILL_IN.
import { SECRET_NAME } from "../../config/find-secrets";
import { FILL_IN } from "../../config/values";
import type { Data } from "../../openshift3/data";
import { isEmpty, isMap, mapTexts, Unreadable, type Block, type Variable } from "../source";

const DEEPEST_REFERENCE = 20;
const MOST_CHARACTERS = 2 ** 20;

/** Such as `${var.name}` or `${local.subnets["public"][0]}`. */
const REFERENCE = String.raw`\$\{\s*((?:var|local)(?:\.[\w-]+|\["[\w-]+"\]|\[\d+\])+)\s*\}`;
const ONLY_A_REFERENCE = new RegExp(`^${REFERENCE}$`);
/** An escaped `${` or `%{`, a reference, or the start of any other expression. */
const TEMPLATE_PART = new RegExp(String.raw`\$\$\{|%%\{|${REFERENCE}|[$%]\{`, "g");

export interface Scope {
  /** The value of `var.NAME`. */
  variable: (name: string) => Data | undefined;
  /** The expression of `local.NAME`. */
  local: (name: string) => Data | undefined;
}

const EMPTY_SCOPE: Scope = { variable: () => undefined, local: () => undefined };

export function evaluate(variable: Variable, scope: Scope = EMPTY_SCOPE): Variable {
  let characters = 0;

  function valueOf(expression: Data, depth: number): Data {
    if (typeof expression === "string") return valueOfText(expression, depth);
    if (Array.isArray(expression)) return expression.map((item) => valueOf(item, depth));
    if (!isMap(expression)) return expression;
    const entries = Object.entries(expression).map(([key, item]) => [fillTemplate(key, depth), valueOf(item, depth)]);
    return entries.some(([key]) => key === FILL_IN) ? FILL_IN : (Object.fromEntries(entries) as Block);
  }

  function valueOfText(text: string, depth: number): Data {
    const [, reference] = ONLY_A_REFERENCE.exec(text) ?? [];
    return reference ? follow(reference, depth) : fillTemplate(text, depth);
  }

  function fillTemplate(template: string, depth: number): string {
    let isKnown = true;
    const text = template.replace(TEMPLATE_PART, (part, reference: string | undefined) => {
      if (part === "$${" || part === "%%{") return part.slice(1);
      const value = reference ? follow(reference, depth) : FILL_IN;
      if (value !== FILL_IN && typeof value !== "object") return String(value);
      isKnown = false;
      return "";
    });
    return isKnown ? text : FILL_IN;
  }

  function follow(reference: string, depth: number): Data {
    const [kind, name = "", ...keys] = reference.match(/[\w-]+/g) ?? [];
    const whole = kind === "var" ? scope.variable(name) : valueOfLocal(name, depth);
    // Locals that repeat one another can make a small file a huge value.
    characters += JSON.stringify(whole ?? FILL_IN).length;
    if (characters > MOST_CHARACTERS) {
      throw new Unreadable(variable, `${variable.name} refers to over 1 MB of values, which is the limit.`);
    }
    const value = keys.reduce(entryOf, whole);
    if (value === undefined) return FILL_IN;
    // Under the name of an argument, a password would no longer be known for one.
    return [name, ...keys].some((key) => SECRET_NAME.test(key)) ? concealed(value) : value;
  }

  function valueOfLocal(name: string, depth: number): Data | undefined {
    const expression = scope.local(name);
    return expression === undefined || depth >= DEEPEST_REFERENCE ? undefined : valueOf(expression, depth + 1);
  }

  return { ...variable, value: valueOf(variable.value, 0) };
}

/** An empty text is no secret, and often means that there is no login. */
export function concealed(value: Data): Data {
  return typeof value === "number" ? FILL_IN : mapTexts(value, (text) => (isEmpty(text) ? text : FILL_IN));
}

function entryOf(value: Data | undefined, key: string): Data | undefined {
  return value && typeof value === "object" && Object.hasOwn(value, key) ? (value as Block)[key] : undefined;
}
