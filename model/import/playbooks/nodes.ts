// Sorts the old nodes into pools, and gives each pool's group the labels and edits that its nodes had.
import { isDeepStrictEqual } from "node:util";
import { FILL_IN } from "../../config/values";
import type { Data } from "../../openshift3/data";
import {
  COMPUTE_LABEL,
  CRIO_GROUPS,
  INFRA_LABEL,
  nodeGroupsIn,
  poolsWithNodes,
  ROLE_LABELS,
  runsCrio,
  STOCK_GROUPS,
  stockGroupOf,
  type NodeGroup,
  type NodePool,
  type OtherPools,
} from "../../openshift3/node-groups";
import { APPLICATIONS, labelsIn, ROUTER, type Workload } from "../../openshift3/selectors";
import type { Draft } from "../draft";
import type { ListedNodes } from "../hosts";
import { decoded } from "../logins";
import { PREFIX } from "../provisioner";
import { isMap } from "../source";
import { each, type Mappings } from "../system";
import { setVariable } from "./variables";

export const GROUPS = "openshift_node_groups";

/** Up to 3.9 the routers ran on nodes with this label. */
const OLD_INFRA_LABEL = "region=infra";

const PROVISIONER_GROUPS: Record<NodePool, string> = {
  masters: `${PREFIX}master_group_name`,
  infra: `${PREFIX}infra_group_name`,
  workers: `${PREFIX}compute_group_name`,
};

export interface OldNode {
  /** Absent if the files do not define the node's group. */
  pool?: NodePool;
  group?: NodeGroup;
  labels: string[];
}

/** Labels or a selector. A map may come in quotes, and its values are text whatever the file has. */
export function withTextValues(given: Data): Data {
  const labels = typeof given === "string" && given.startsWith("{") ? decoded(given) : given;
  if (!isMap(labels)) return labels;
  return Object.fromEntries(
    Object.entries(labels).map(([key, value]) => [key, typeof value === "object" ? value : String(value)]),
  );
}

export function otherPoolsOf(draft: Draft): OtherPools {
  return { infra: Boolean(draft.get("infra.count")), workers: draft.get("workers.count") !== 0 };
}

function givenGroups(draft: Draft): NodeGroup[] {
  return nodeGroupsIn(decoded(draft.raw(GROUPS)));
}

/** The role labels decide. Without one, a node is an infra node if it took the routers and no applications. */
function poolOf(draft: Draft, labels: string[]): NodePool {
  if (labels.includes(COMPUTE_LABEL)) return "workers";
  if (labels.includes(INFRA_LABEL)) return "infra";
  const took = ({ selectors }: Workload, otherwise: string[]): boolean => {
    const wanted = labelsIn(selectors.map((name) => draft.value(name)).find(Boolean)) ?? otherwise;
    return wanted.length > 0 && wanted.every((label) => labels.includes(label));
  };
  return took(ROUTER, [OLD_INFRA_LABEL]) && !took(APPLICATIONS, []) ? "infra" : "workers";
}

/** Files without hosts give one node for each pool. */
export function oldNodesOf(draft: Draft): OldNode[] {
  const defined = [...STOCK_GROUPS, ...CRIO_GROUPS, ...givenGroups(draft)];
  const groups = new Map<Data, NodeGroup>(defined.map((group) => [group.name, group]));
  if (!draft.has("[nodes]")) {
    return poolsWithNodes(otherPoolsOf(draft)).map((pool) => {
      const own = stockGroupOf(pool, otherPoolsOf(draft));
      const group = groups.get(draft.text(PROVISIONER_GROUPS[pool]) || own.name);
      return { pool, group, labels: group?.labels ?? [] };
    });
  }
  return (draft.raw("[nodes]") as ListedNodes).hosts.map((node) => {
    const name = node.group ?? draft.raw("openshift_node_group_name");
    const group = groups.get(name);
    const own = withTextValues(node.labels ?? draft.raw("openshift_node_labels"));
    const labels = group?.labels ?? labelsIn(own) ?? [];
    const hasRole = labels.includes(COMPUTE_LABEL) || labels.includes(INFRA_LABEL);
    const isOpen = group ? !hasRole && labels.includes(FILL_IN) : name !== null || own === FILL_IN;
    return { pool: node.isMaster ? "masters" : isOpen ? undefined : poolOf(draft, labels), group, labels };
  });
}

/** The different groups that the nodes of a pool were in. */
function groupsOf(nodes: OldNode[], pool: NodePool): NodeGroup[] {
  return [...new Set(nodes.flatMap((node) => (node.pool === pool && node.group ? node.group : [])))];
}

function sharedBy<T>([first = [], ...others]: T[][]): T[] {
  return first.filter((item) => others.every((list) => list.some((other) => isDeepStrictEqual(item, other))));
}

/** The group of a pool in the new cluster: its role's labels, and all else that its old groups had in common. */
export function newGroupOf(draft: Draft, nodes: OldNode[], pool: NodePool): NodeGroup {
  const { name, labels } = stockGroupOf(pool, otherPoolsOf(draft));
  const old = groupsOf(nodes, pool);
  const own = sharedBy(old.map((group) => group.labels)).filter((label) => !Object.values(ROLE_LABELS).includes(label));
  return { name, labels: [...labels, ...own], edits: sharedBy(old.map(({ edits }) => edits)) };
}

function newGroupsOf(draft: Draft, nodes: OldNode[]): NodeGroup[] {
  return poolsWithNodes(otherPoolsOf(draft)).map((pool) => newGroupOf(draft, nodes, pool));
}

function setGroups(draft: Draft): string | undefined {
  if (draft.value(GROUPS) !== undefined && givenGroups(draft).length === 0) {
    const names = STOCK_GROUPS.map(({ name }) => name).join(", ");
    draft.need(`openshift3.variables.${GROUPS}`, `shiftyard puts the nodes into some of ${names}.`);
    return undefined;
  }
  const nodes = oldNodesOf(draft);
  const used = newGroupsOf(draft, nodes);
  const given = givenGroups(draft);
  const replaced = new Set(
    [...used, ...nodes.flatMap(({ pool, group }) => (pool && group) ?? [])].map(({ name }) => name),
  );
  setVariable(draft, GROUPS, [...used, ...given.filter(({ name }) => !replaced.has(name))]);
  const isAsGiven = used.every((group) => given.some((other) => isDeepStrictEqual(group, other)));
  return isAsGiven ? undefined : `The nodes' groups become ${used.map(({ name }) => name).join(", ")}.`;
}

function setCounts(draft: Draft): void {
  const pools = oldNodesOf(draft).map(({ pool }) => pool);
  const count = (pool?: NodePool): number => pools.filter((other) => other === pool).length;
  const open = count(undefined);
  for (const pool of ["infra", "workers"] as const) {
    if (open > 0) {
      const why = `The files do not give the labels of ${open} more, and a group's name proves no role.`;
      draft.need(`${pool}.count`, `${count(pool)} for certain. ${why}`);
    } else if (pool === "workers" && count("workers") === 0 && count("infra") > 0) {
      draft.need("workers.count", "The files list no worker. Beside infra nodes, applications need at least one.");
    } else {
      draft.set(`${pool}.count`, count(pool));
    }
  }
}

export const nodes: Mappings = {
  "[masters]": { to: "masters.count" },
  "[etcd]": { to: "etcd.count", remark: "It is 0 if every member is a master." },
  "[nodes]": {
    to: "infra.count, workers.count",
    remark: "The labels of each node, or of its group, give its pool. A node without any is a worker.",
    carry: setCounts,
  },
  "[lb]": { why: "The bastion balances the load." },
  ...each("[nfs] [glusterfs] [glusterfs_registry]", { why: "Storage is on the bastion's NFS." }),
  [GROUPS]: { to: "openshift3.variables", carry: setGroups },
  ...each(`openshift_node_group_name ${Object.values(PROVISIONER_GROUPS).join(" ")}`, {
    why: "shiftyard names the groups. Each gets the labels and edits of the group that its nodes had.",
  }),
  openshift_schedulable: { why: "Every node takes pods, as far as their selectors allow." },
};

/** Returns what else differs. */
export function finishNodes(draft: Draft): string[] {
  const nodes = oldNodesOf(draft);
  // The groups for CRI-O are among the playbooks' default ones, and single hosts may have had its switch.
  if (newGroupsOf(draft, nodes).some(runsCrio)) {
    if (draft.value(GROUPS) === undefined) setGroups(draft);
    setVariable(draft, "openshift_use_crio", true);
  }
  return poolsWithNodes(otherPoolsOf(draft))
    .filter((pool) => groupsOf(nodes, pool).length > 1)
    .map((pool) => `The pool ${pool} had several node groups. It has one, with the labels and edits that they shared.`);
}
