import * as z from "zod";
import type { FixedTag } from "./fixed";
import { schema } from "./schema";

export type Description = z.core.JSONSchema.JSONSchema;

let described: Description | undefined;

/** Returns what the schema says of a setting: its keys, kind, default and meaning. */
export function describeSetting(path: readonly PropertyKey[]): Description | undefined {
  described ??= z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  let found: Description | undefined = described;
  for (const key of path) {
    found = (
      typeof key === "number" ? found?.items : (found?.properties?.[String(key)] ?? found?.additionalProperties)
    ) as Description | undefined;
  }
  return found || undefined;
}

/** What a setting means, for a terminal. The schema has it in Markdown, for the manual. */
export function meaningOf(path: readonly PropertyKey[]): string | undefined {
  return describeSetting(path)
    ?.description?.replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replaceAll("`", "");
}

export function keysOf(path: readonly PropertyKey[]): string[] {
  return Object.keys(describeSetting(path)?.properties ?? {});
}

/** Whether a setting is fixed, or is part of one that is. */
export function isFixed(path: readonly PropertyKey[]): boolean {
  return path.some((_, index) => describeSetting(path.slice(0, index + 1))?.fixed !== undefined);
}

/** The tags of the fixed keys by their paths, in the schema's order. A named pool's keys have no path of their own. */
export function fixedKeys(path: string[] = []): Map<string, FixedTag> {
  const { fixed: when, partOf, grows } = describeSetting(path) as Partial<FixedTag>;
  if (when) return new Map([[path.join("."), { fixed: when, partOf, grows }]]);
  return new Map(keysOf(path).flatMap((key) => [...fixedKeys([...path, key])]));
}
