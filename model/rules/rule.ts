import type { Config } from "../config/schema";
import type { Problem } from "../problems";

export type SettingPath = {
  [Key in keyof Config]-?: Key | `${Key}.${keyof NonNullable<Config[Key]> & string}`;
}[keyof Config];

/** A check of several settings together. */
export interface Rule {
  /** The rule is left out while one of these is itself wrong, so one mistake gives one message. */
  reads: SettingPath[];
  check: (config: Config) => Iterable<Problem>;
}
