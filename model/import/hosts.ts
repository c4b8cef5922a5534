// Turns the hosts of an inventory into variables with names such as [masters].
import { didYouMean } from "../config/values";
import type { Data } from "../openshift3/data";
import { Unreadable, type Group, type Source, type Variable } from "./source";

const POOLS = ["masters", "etcd", "nodes"].flatMap((name) => [name, `new_${name}`]);
const OTHERS = ["lb", "nfs", "glusterfs", "glusterfs_registry"];
const ROLE_VARIABLES = ["openshift_node_group_name", "openshift_node_labels"];

/** The value of [nodes]. `group` and `labels` are a host's values of the two variables above. */
export type ListedNodes = { hosts: { isMaster: boolean; group: Data; labels: Data }[] };

/** The sections of each group, which several files may add to. */
type Inventory = Map<string, Group[]>;

export function countHosts(groups: Group[]): Required<Pick<Source, "variables" | "skipped">> {
  const inventory: Inventory = new Map();
  for (const group of groups) inventory.set(group.name, [...(inventory.get(group.name) ?? []), group]);
  const counted = groupsUnder(inventory, POOLS);
  const broken = counted.find(({ children }) => children.some((child) => !inventory.has(child)));
  if (broken) throw new Unreadable(broken, `[${broken.name}:children] names a group that the inventory lacks.`);

  const poolOf = (pool: string): string[] => hostsUnder(inventory, [pool, `new_${pool}`]);
  const masters = new Set(poolOf("masters"));
  const etcd = poolOf("etcd");
  const roles = roleVariables(inventory);
  const nodes = poolOf("nodes").map((host) => {
    const [group = null, labels = null] = ROLE_VARIABLES.map((name) => roles.get(host)?.[name]);
    return { isMaster: masters.has(host), group, labels };
  });
  const values: Record<string, Data> = {
    masters: masters.size,
    etcd: etcd.every((host) => masters.has(host)) ? 0 : etcd.length,
    nodes: { hosts: nodes },
    ...Object.fromEntries(OTHERS.map((name) => [name, hostsUnder(inventory, [name])])),
  };
  // Files of group_vars name groups too, and say nothing of their size.
  const listsHosts = groups.some(({ hosts }) => hosts.length > 0);
  const variables = Object.entries(listsHosts ? values : {}).flatMap(([name, value]) => {
    const [place] = inventory.get(name) ?? inventory.get(`new_${name}`) ?? [];
    return place ? { file: place.file, line: place.line, name: `[${name}]`, value } : [];
  });
  return { variables, skipped: [...strangers(groups, new Set(counted)), ...scopedVariables(groups)] };
}

/** These groups and all below them. */
function groupsUnder(inventory: Inventory, names: string[]): Group[] {
  const reached = new Set(names);
  for (const name of reached) {
    for (const child of (inventory.get(name) ?? []).flatMap(({ children }) => children)) reached.add(child);
  }
  return [...reached].flatMap((name) => inventory.get(name) ?? []);
}

function hostsUnder(inventory: Inventory, names: string[]): string[] {
  return [...new Set(groupsUnder(inventory, names).flatMap(({ hosts }) => hosts.map(({ name }) => name)))];
}

/** The longest chain of parents above each group. */
function depthsIn(inventory: Inventory): Map<string, number> {
  const depths = new Map<string, number>();
  let level = [...inventory.keys()];
  // The limit ends a circle of groups.
  for (let depth = 0; level.length > 0 && depth < inventory.size; depth++) {
    for (const name of level) depths.set(name, depth);
    level = [...new Set(level.flatMap((name) => inventory.get(name) ?? []).flatMap(({ children }) => children))];
  }
  return depths;
}

/**
 * As in Ansible, a host's own value beats group_vars, which beats the inventory's groups.
 * Among groups the deeper one wins, then the higher priority, then the later name.
 */
function roleVariables(inventory: Inventory): Map<string, Record<string, Data>> {
  const groups = [...inventory.values()].flat();
  const depths = depthsIn(inventory);
  const depthOf = ({ name }: Group): number => depths.get(name) ?? 0;
  const priorityOf = ({ variables }: Group): number =>
    Number(variables.findLast(({ name }) => name === "ansible_group_priority")?.value ?? 1);
  const byName = (a: Group, b: Group): number => Number(a.name > b.name) - Number(a.name < b.name);
  const weakestFirst = groups
    .filter(({ variables }) => variables.some(saysRole))
    .sort((a, b) => depthOf(a) - depthOf(b) || priorityOf(a) - priorityOf(b) || byName(a, b));

  const roles = new Map<string, Record<string, Data>>();
  const give = (host: string, variables: Variable[]): void => {
    for (const { name, value } of variables.filter(saysRole)) roles.set(host, { ...roles.get(host), [name]: value });
  };
  for (const fromFiles of [false, true]) {
    for (const { name, variables } of weakestFirst) {
      const given = variables.filter(({ inVarsFile = false }) => inVarsFile === fromFiles);
      for (const host of hostsUnder(inventory, [name])) give(host, given);
    }
  }
  for (const { name, variables } of groups.flatMap(({ hosts }) => hosts)) give(name, variables);
  return roles;
}

type Skipped = NonNullable<Source["skipped"]>;

function strangers(groups: Group[], counted: Set<Group>): Skipped {
  return groups
    .filter((group) => !counted.has(group) && !OTHERS.includes(group.name) && group.hosts.length > 0)
    .map(({ file, line, name }) => {
      return { file, line, name: `[${name}]`, why: `It is no group of openshift-ansible.${didYouMean(name, POOLS)}` };
    });
}

/** The first place of each name. */
function scopedVariables(groups: Group[]): Skipped {
  const ofHosts = new Set(groups.flatMap(({ hosts }) => hosts).flatMap(({ variables }) => variables));
  const scoped = [...groups.flatMap(({ variables }) => variables), ...ofHosts];
  return [...new Map(scoped.toReversed().map((variable) => [variable.name, variable])).values()].map((variable) => ({
    ...variable,
    why: saysRole(variable)
      ? "It tells infra nodes from workers. shiftyard gives each node its group."
      : "It is set for single hosts or groups, and shiftyard writes those itself.",
  }));
}

function saysRole({ name }: Variable): boolean {
  return ROLE_VARIABLES.includes(name);
}
