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

export function isEncrypted(value: unknown): boolean {
  return isBlock(value) && typeof value.secure === "string";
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
