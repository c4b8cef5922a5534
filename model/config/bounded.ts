// A small file can stand for a huge or an endless value, through YAML aliases that multiply or refer to themselves.
import { Invalid } from "./values";

const MOST_VALUES = 100_000;
export const MOST_LEVELS = 30;
const MOST_TEXT_MB = 4;

/** A copy in which each alias is written out, so that no two parts share a block. It throws past the limits. */
export function boundedCopy<T>(whole: T): T {
  let values = 0;
  let characters = 0;
  const copy = (value: unknown, level: number): unknown => {
    if (++values > MOST_VALUES) throw new Invalid(`has too many values. The limit is ${MOST_VALUES}.`);
    if (level > MOST_LEVELS)
      throw new Invalid(`has blocks that hold themselves, or nests them too deeply: over ${MOST_LEVELS} levels.`);
    if (Array.isArray(value)) return value.map((item) => copy(item, level + 1));
    if (typeof value === "object" && value !== null && !(value instanceof String)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [counted(key), copy(item, level + 1)]));
    }
    return counted(value);
  };
  const counted = <V>(value: V): V => {
    characters += String(value).length;
    if (characters > MOST_TEXT_MB * 2 ** 20)
      throw new Invalid(`has over ${MOST_TEXT_MB} MB of text, which is the limit.`);
    return value;
  };
  return copy(whole, 0) as T;
}
