// What a project's own file gives a stack that has no settings yet.
import { asWritten, findMisread } from "./misread";
import { fullKey, ownSettings } from "./namespace";
import { isBlock, valueAt, type Settings } from "./paths";
import { mergeWithProject, type Project } from "./project";

export interface Shared {
  settings: Settings;
  /** A provider's key has its own namespace. */
  valueAt: (path: string) => unknown;
  /** Only for a block that the project gives as a whole, and not key by key. */
  blockOf: (key: string) => Settings | undefined;
}

export function sharedBy(project: Project): Shared {
  const { written, read, inherited } = mergeWithProject({ written: {}, read: {} }, project);
  const own = { written: ownSettings(written).settings, read: ownSettings(read).settings };
  const settings = asWritten(own.read, findMisread(own));
  return {
    settings,
    valueAt: (path) => (path.includes(":") ? read[path] : valueAt(settings, path.split("."))),
    blockOf(key): Settings | undefined {
      const block = settings[key];
      const isWhole = inherited.some((path) => path.length === 1 && path[0] === fullKey(key));
      return isWhole && isBlock(block) ? structuredClone(block) : undefined;
    },
  };
}
