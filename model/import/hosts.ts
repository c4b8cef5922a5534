// Counts the hosts of an inventory. Each count becomes a variable with a name such as [masters].
import { didYouMean } from "../config/values";
import type { Data } from "../openshift3/data";
import { Unreadable, type Group, type Source, type Variable } from "./source";

const POOLS = ["masters", "etcd", "nodes"].flatMap((name) => [name, `new_${name}`]);
const OTHERS = ["lb", "nfs", "glusterfs", "glusterfs_registry"];
const ROLE_VARIABLES = ["openshift_node_group_name", "openshift_node_labels"];

export function countHosts(groups: Group[]): Required<Omit<Source, "file" | "groups">> {
  const named = (name: string): Group[] => groups.filter((group) => group.name === name);
  const counted = new Set<Group>();
  /** The hosts of these groups and their children, each with what says its role. The nearest one comes last. */
  const hostsOf = (names: string[], inherited: Variable[] = [], seen = new Set<Group>()): [string, Variable[]][] =>
    names.flatMap(named).flatMap((group) => {
      if (seen.has(group)) return [];
      for (const set of [seen, counted]) set.add(group);
      const missing = group.children.find((child) => named(child).length === 0);
      if (missing) throw new Unreadable(group, `[${group.name}:children] names a group that the inventory lacks.`);
      const shared = [...inherited, ...group.variables].filter(saysRole);
      const own = group.hosts.map(({ name }): [string, Variable[]] => [name, shared]);
      return [...own, ...hostsOf(group.children, shared, seen)];
    });
  const poolOf = (pool: string): Map<string, Variable[]> => new Map(hostsOf([pool, `new_${pool}`]));
  const masters = poolOf("masters");
  const etcd = poolOf("etcd");
  const nodes = poolOf("nodes");
  const hosts = groups.flatMap((group) => group.hosts);
  const isInfra = (host: string): boolean => {
    const own = hosts.filter(({ name }) => name === host).flatMap(({ variables }) => variables.filter(saysRole));
    return JSON.stringify([...(nodes.get(host) ?? []), ...own].at(-1)?.value ?? "").includes("infra");
  };
  const besideMasters = (pool: Map<string, Variable[]>): string[] =>
    [...pool.keys()].filter((host) => !masters.has(host));
  const infra = besideMasters(nodes).filter(isInfra).length;
  const variables: Variable[] = [];
  const add = (group: string, name: string, value: Data): void => {
    const [place] = [group, `new_${group}`].flatMap(named);
    if (place) variables.push({ file: place.file, line: place.line, name, value });
  };
  add("masters", "[masters]", String(masters.size));
  add("etcd", "[etcd]", String(besideMasters(etcd).length));
  add("nodes", "[nodes] infra", String(infra));
  add("nodes", "[nodes] compute", String(besideMasters(nodes).length - infra));
  for (const name of OTHERS)
    add(
      name,
      `[${name}]`,
      named(name).flatMap((group) => group.hosts.map((host) => host.name)),
    );

  const strangers = groups.filter(
    (group) => !counted.has(group) && !OTHERS.includes(group.name) && group.hosts.length > 0,
  );
  const scoped = [...groups.flatMap((group) => group.variables), ...new Set(hosts.flatMap((host) => host.variables))];
  const skipped = [
    ...strangers.map(({ file, line, name }) => {
      return { file, line, name: `[${name}]`, why: `It is no group of openshift-ansible.${didYouMean(name, POOLS)}` };
    }),
    ...[...new Map(scoped.toReversed().map((variable) => [variable.name, variable])).values()].map((variable) => ({
      ...variable,
      why: saysRole(variable)
        ? "It tells infra nodes from workers. shiftyard gives each node its group."
        : "It is set for single hosts or groups, and shiftyard writes those itself.",
    })),
  ];
  return { variables, skipped };
}

function saysRole({ name }: Variable): boolean {
  return ROLE_VARIABLES.includes(name);
}
