// Which edits of a pool pass its existing machines by.
import { profileOf } from "../clouds";
import type { Config } from "../config/schema";
import type { MachineOptions, OptionKey } from "./machine-options";

/**
 * Returns the keys of a pool whose edits reach only new machines, and those named in `rebuild`. `config` and `pool` are
 * the settings after the edit, since a cloud may be able to change an option in place but not to take it away.
 */
export function newMachineKeys(config: Config, pool: Partial<MachineOptions>): OptionKey[] {
  return profileOf(config).newMachineKeys(config, pool);
}
