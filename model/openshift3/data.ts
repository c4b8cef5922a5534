// Settings that go into the inventory as the user wrote them. Any part of them may be a secret.
import * as z from "zod";
import { SECRET_NAME } from "../config/find-secrets";
import { isEncrypted } from "../config/paths";
import { FILL_IN, MASK, UNFILLED } from "../config/values";
import { show } from "../problems";

export type Data = string | number | boolean | null | Data[] | { [key: string]: Data };

const DEEPEST = 20;
const MOST_VALUES = 20_000;

/** Each value keeps its type, but for a number under a name such as `password`: only text is kept secret. */
function read(given: unknown, unfilled: (path: PropertyKey[]) => void): Data {
  let count = 0;
  const visit = (value: unknown, secret: boolean, path: PropertyKey[]): Data => {
    if (path.length > DEEPEST || ++count > MOST_VALUES) throw new RangeError();
    if (value === null || value === undefined) return null;
    if (Array.isArray(value)) return value.map((item, index) => visit(item, secret, [...path, index]));
    if (typeof value === "object") {
      if (isEncrypted(value)) return MASK;
      const entries = Object.entries(value);
      return Object.fromEntries(
        entries.map(([key, item]) => [key, visit(item, SECRET_NAME.test(key), [...path, key])]),
      );
    }
    if (value === FILL_IN) unfilled(path);
    return secret && typeof value === "number" ? String(value) : (value as Data);
  };
  return visit(given, false, []);
}

/** Reads any YAML, and checks the result against `shape`. */
export function data<T>(title: string, shape: z.ZodType<T>): z.ZodType<T, unknown> {
  const reader = z.unknown().transform((given, context): unknown => {
    try {
      return read(given, (path) => context.addIssue({ code: "custom", message: UNFILLED, path }));
    } catch {
      context.addIssue({ code: "custom", message: `has over ${MOST_VALUES} values, or over ${DEEPEST} levels.` });
      return z.NEVER;
    }
  });
  return reader.pipe(shape).meta({ title });
}

/** Text that is not even trimmed. */
export const verbatim: z.ZodType<string, unknown> = z.unknown().transform((value, context) => {
  if (isEncrypted(value)) return MASK;
  if (value !== undefined && value !== FILL_IN && typeof value !== "object") {
    return `${value as string | number | boolean}`;
  }
  context.addIssue({ code: "custom", message: value === FILL_IN ? UNFILLED : `is ${show(value)}, but must be text.` });
  return z.NEVER;
});
