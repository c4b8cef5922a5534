// The shape of a rule, for any part of the settings. A cloud's rules know its own block, and no other cloud's.
import { problem, type Problem } from "../problems";
import { valueAt } from "./paths";

export type PathIn<C> = {
  [Key in keyof C & string]: Key | `${Key}.${keyof NonNullable<C[Key]> & string}`;
}[keyof C & string];

/** A check of several settings together. */
export interface RuleFor<C, Path = PathIn<C>> {
  /** The rule is left out while one of these is itself wrong, so one mistake gives one message. */
  reads: Path[];
  check: (config: C) => Iterable<Problem>;
}

/** Refuses a setting that would otherwise be dropped in silence. */
export function absent<Path extends string>(path: Path, message: string): RuleFor<object, Path> {
  return {
    reads: [path],
    *check(config): Iterable<Problem> {
      const value = valueAt(config, path.split("."));
      const parts = typeof value === "object" && value !== null ? Object.values(value) : [value];
      if (parts.some((part) => part !== undefined)) yield problem(path, message);
    },
  };
}
