// Records where the keys of a YAML text stand, and which of them are repeated. js-yaml keeps neither.
import type { EventType, State } from "js-yaml";

/** The lines on which each key of one block stands. */
type KeyLines = Map<string, number[]>;

/** A key that the same block has again on the line `last`. */
export interface RepeatedKey {
  path: string[];
  line: number;
  last: number;
}

const COLON = /[ \t]*:/y;

export class YamlKeys {
  private readonly blocks = new WeakMap<object, KeyLines>();
  /** The keys found so far in each node that the parser has opened and not yet closed. */
  private readonly open: KeyLines[] = [];

  /** For the parser's option of this name. A key is a scalar that a colon follows. */
  readonly listener = (event: EventType, state: State): void => {
    if (event === "open") return void this.open.push(new Map());
    const keys = this.open.pop();
    const node: unknown = state.result;
    if (isObject(node)) {
      if (keys?.size) this.blocks.set(node, keys);
      return;
    }
    COLON.lastIndex = state.position;
    if (!COLON.test(state.input) || node === "<<") return;
    const siblings = this.open.at(-1);
    const lines = siblings?.get(String(node)) ?? [];
    lines.push(state.line + 1);
    siblings?.set(String(node), lines);
  };

  /** The line of the path's last key that is written out there. A list stands for its first item with the key. */
  lineOf(value: unknown, [name, ...below]: string[]): number | undefined {
    if (name === undefined) return undefined;
    const block = [value].flat().find((item) => isObject(item) && Object.hasOwn(item, name));
    if (!isObject(block)) return undefined;
    return this.lineOf(block[name], below) ?? this.blocks.get(block)?.get(name)?.at(-1);
  }

  repeatedIn(value: unknown, path: string[] = []): RepeatedKey[] {
    if (!isObject(value)) return [];
    const own = [...(this.blocks.get(value) ?? [])].flatMap(([name, lines]) =>
      lines.slice(0, -1).map((line) => ({ path: [...path, name], line, last: lines.at(-1) ?? line })),
    );
    return [...own, ...Object.entries(value).flatMap(([name, item]) => this.repeatedIn(item, [...path, name]))];
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
