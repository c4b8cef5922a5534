// The data volumes that stay without a machine.
import { isDataVolumeName } from "../names";
import type { Action, Kind, Resource } from "./resources";
import { byName } from "./runs";

/** A volume and its attachment have the same name. */
export function keptAfter(before: string[], resources: Resource[]): string[] {
  const namesOf = (kind: Kind, action: Action): string[] =>
    resources.flatMap((resource) => (resource.kind === kind && resource.action === action ? resource.name : []));
  const detached = namesOf("attachment", "delete").filter(isDataVolumeName);
  const others = new Set([...namesOf("attachment", "create"), ...namesOf("volume", "delete")]);
  return [...new Set([...before, ...detached])].filter((name) => !others.has(name)).sort(byName);
}
