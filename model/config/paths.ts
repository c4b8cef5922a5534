// Settings as plain data, and the paths into them.
import { show } from "../problems";

export type Settings = Record<string, unknown>;

export type Path = readonly PropertyKey[];

export function isBlock(value: unknown): value is Settings {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isUnset(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}

/** A block that has another key beside `secure` is none of Pulumi's. */
export function isEncrypted(value: unknown): boolean {
  return isBlock(value) && typeof value.secure === "string" && Object.keys(value).length === 1;
}

export function pathText(path: Path): string {
  const parts = path.map((key) => {
    if (typeof key === "number") return `[${key}]`;
    return /^[\w:-]{1,60}$/.test(String(key)) ? `.${String(key)}` : `[${show(key)}]`;
  });
  return parts.join("").replace(/^\./, "");
}

export function valueAt(whole: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], whole);
}

/** Sets a value, and makes the blocks and lists on its way. It returns false if something else is in the way. */
export function putAt(whole: unknown, [key = "", ...rest]: Path, value: unknown): boolean {
  const fits = typeof key === "number" ? Array.isArray(whole) && key <= whole.length : isBlock(whole);
  if (!fits || key === "__proto__") return false;
  const parent = whole as Record<PropertyKey, unknown>;
  if (rest.length === 0) parent[key] = value;
  else if (!Object.hasOwn(parent, key) || isUnset(parent[key])) parent[key] = typeof rest[0] === "number" ? [] : {};
  return rest.length === 0 || putAt(parent[key], rest, value);
}
