// Puts Ansible's inventories and files of variables together as Ansible 2.9 does, in whatever order they were named.
import type { Group, Source, Variable } from "./source";
import { isPassedOver, varsFileAt, type VarsFile } from "./vars-files";

/** The groups whose variables hold for the whole cluster. The second one wins. */
const SHARED_GROUPS = ["all", "OSEv3"];

type Owned = Source & VarsFile;

/**
 * Returns one source, whose later variables win: first the inventories' own, then those of group_vars, and last any
 * other file, as with `ansible-playbook -e @FILE`. What is set for fewer hosts stays with its group or host.
 */
export function inAnsibleOrder(sources: Source[]): Source {
  const groups = mergeGroups(sources.flatMap((source) => source.groups ?? []));
  const skipped = sources.flatMap((source) => source.skipped ?? []);
  const leaveOut = ({ variables }: Source, why: string): void => {
    for (const { file, line, name } of variables) skipped.push({ file, line, name, why });
  };

  const owned = sources.flatMap((source) => ownedOf(source) ?? []).sort(byPath);
  const shared = new Map(SHARED_GROUPS.map((name): [string, Variable[]] => [name, []]));
  for (const source of owned) {
    const rival = owned.find(({ stem, choice }) => stem === source.stem && choice < source.choice);
    const sharedList = source.of === "group" ? shared.get(source.owner) : undefined;
    if (isPassedOver(source)) leaveOut(source, "Ansible does not read a file with such a name.");
    else if (rival) leaveOut(source, `Ansible reads ${rival.file}, and then not this file.`);
    else if (sharedList) sharedList.push(...source.variables);
    else if (!addToOwner(groups, source)) {
      leaveOut(source, `It is set for the ${source.of} ${source.owner} alone. Those of OSEv3 and all are carried.`);
    }
  }

  const variables = [
    ...SHARED_GROUPS.flatMap((name) => groups.find((group) => group.name === name)?.variables.splice(0) ?? []),
    ...[...shared.values()].flat(),
    ...sources.filter((source) => !ownedOf(source)).flatMap((source) => source.variables),
  ];
  return { file: sources.map(({ file }) => file).join(", "), variables, groups, skipped };
}

function ownedOf(source: Source): Owned | undefined {
  const varsFile = source.path && varsFileAt(source.path);
  return varsFile && { ...source, ...varsFile };
}

/** Ansible sorts the names in each folder by their characters' codes. */
function byPath(a: Owned, b: Owned): number {
  const keyOf = ({ stem, below }: Owned): string => [stem, ...below].join("\0");
  return keyOf(a) < keyOf(b) ? -1 : 1;
}

/** Several inventories make one, in which each group has what any of them gives it. */
function mergeGroups(groups: Group[]): Group[] {
  const merged = new Map<string, Group>();
  for (const group of groups) {
    const earlier = merged.get(group.name);
    merged.set(group.name, {
      ...(earlier ?? group),
      hosts: [...(earlier?.hosts ?? []), ...group.hosts.map((host) => ({ ...host }))],
      children: [...(earlier?.children ?? []), ...group.children],
      variables: [...(earlier?.variables ?? []), ...group.variables],
    });
  }
  return [...merged.values()];
}

/** Returns whether the inventory has the file's group or host. */
function addToOwner(groups: Group[], { of, owner, variables }: Owned): boolean {
  const candidates = of === "group" ? groups : groups.flatMap(({ hosts }) => hosts);
  const found = candidates.findLast(({ name }) => name === owner);
  if (found) found.variables = [...found.variables, ...variables.map((one) => ({ ...one, inVarsFile: true }))];
  return found !== undefined;
}
