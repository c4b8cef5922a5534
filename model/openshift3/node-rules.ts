// Checks that every node has a group, and that every pod has a node.
import type { Config } from "../config/schema";
import { installProblem, warning, type Problem } from "../problems";
import type { Rule } from "../rules/rule";
import type { Data } from "./data";
import {
  INFRA_LABEL,
  MASTER_LABEL,
  nodeGroupsIn,
  poolsWithNodes,
  routerPool,
  runsCrio,
  STOCK_GROUPS,
  stockGroupOf,
  type NodeGroup,
  type NodePool,
  type OtherPools,
} from "./node-groups";
import { labelsIn, matches, ROUTER, SELECTORS, WORKLOADS } from "./selectors";
import { blocksIn, isMasked, isOff, isOn, variablePath, variableProblem, variablesOf } from "./variables";

const GROUPS = "openshift_node_groups";
const READS: Rule["reads"] = ["openshift3", "infra", "workers.count"];

type PoolGroup = NodeGroup & { pool: NodePool };

function otherPoolsOf({ infra, workers }: Config): OtherPools {
  return { infra: Boolean(infra?.count), workers: workers.count > 0 };
}

/** What the playbooks' node_group_checks refuses. */
function* groupProblems(given: Data, others: OtherPools): Iterable<Problem> {
  const groups = nodeGroupsIn(given);
  if (!Array.isArray(given) || groups.length < given.length) {
    yield variableProblem(GROUPS, "must be a list of blocks, each with a name and labels.");
    return;
  }
  const names = groups.map(({ name }) => name);
  for (const [index, { name, labels }] of blocksIn(given).entries()) {
    if (names.indexOf(name as string) < index) {
      yield installProblem(variablePath(GROUPS, index, "name"), "is the name of an earlier group too.");
    }
    if (!Array.isArray(labels)) {
      yield installProblem(variablePath(GROUPS, index, "labels"), `must be a list, such as [${INFRA_LABEL}].`);
    }
  }
  const used = poolsWithNodes(others).map((pool) => stockGroupOf(pool, others));
  const missing = used.filter(({ name }) => !names.includes(name));
  if (missing.length > 0) {
    const wanted = missing.map(({ name, labels }) => `${name} (${labels.join(", ")})`).join(" and ");
    yield variableProblem(GROUPS, `lacks groups that shiftyard puts nodes into. Add, with these labels: ${wanted}.`);
    return;
  }
  for (const label of [MASTER_LABEL, INFRA_LABEL]) {
    if (!groups.some(({ labels }) => labels.includes(label))) {
      yield variableProblem(GROUPS, `has no group with the label ${label}, and the playbooks demand one.`);
    }
  }
}

/** The group of each pool. Nothing if the user's list is wrong or cannot be read. */
function groupsInUse(config: Config): PoolGroup[] | undefined {
  const others = otherPoolsOf(config);
  const { [GROUPS]: given = STOCK_GROUPS } = variablesOf(config);
  if (isMasked(given) || [...groupProblems(given, others)].length > 0) return undefined;
  return poolsWithNodes(others).flatMap((pool) => {
    const { name } = stockGroupOf(pool, others);
    return nodeGroupsIn(given).flatMap((group) => (group.name === name ? { ...group, pool } : []));
  });
}

const groupsAreDefined: Rule = {
  reads: READS,
  *check(config) {
    const { [GROUPS]: given, openshift_schedulable: schedulable } = variablesOf(config);
    if (given !== undefined && !isMasked(given)) yield* groupProblems(given, otherPoolsOf(config));
    if (isOff(schedulable)) {
      yield variableProblem(
        "openshift_schedulable",
        "is off for all nodes, but the masters must take pods. Remove it.",
      );
    }
  },
};

const runtimeIsInstalled: Rule = {
  reads: READS,
  *check(config) {
    const { openshift_use_crio: crio = false, openshift_use_crio_only: crioOnly } = variablesOf(config);
    const groups = groupsInUse(config) ?? [];
    const onDocker = groups.filter((group) => !runsCrio(group)).map(({ name }) => name);
    const fix = `Give CRI-O's kubeletArguments to ${onDocker.join(" and ")} in ${GROUPS}.`;
    if (isOff(crio) && groups.some(runsCrio)) {
      yield variableProblem(GROUPS, "points a kubelet at CRI-O, which is not installed. Set openshift_use_crio.");
    } else if (isOn(crioOnly) && onDocker.length > 0) {
      yield variableProblem("openshift_use_crio_only", `leaves out Docker, which kubelets would still use. ${fix}`);
    } else if (isOn(crio) && onDocker.length > 0 && !groups.some(runsCrio)) {
      yield warning(variablePath("openshift_use_crio"), `installs CRI-O, but every kubelet will use Docker. ${fix}`);
    }
  },
};

/** Why none of the groups has the selector's labels, if that is so. */
function mismatch(selector: Data | undefined, groups: PoolGroup[], nodes: string = "node"): string | undefined {
  const wanted = labelsIn(selector);
  if (!wanted || isMasked(selector) || groups.some(({ labels }) => matches(wanted, labels))) return undefined;
  if (typeof selector === "object" && Object.values(selector ?? {}).includes(true)) {
    return `matches no ${nodes}: the playbooks would ask for the label's value True. Write "true", in quotes.`;
  }
  const labels = [...new Set(groups.flatMap((group) => group.labels))].join(", ");
  return `matches no ${nodes}. Use one of ${labels}, or add its labels to a group in ${GROUPS}.`;
}

const podsHaveNodes: Rule = {
  reads: READS,
  *check(config) {
    const variables = variablesOf(config);
    const groups = groupsInUse(config);
    if (!groups) return;
    const routers = groups.filter(({ pool }) => pool === routerPool(otherPoolsOf(config)));
    // Workloads share selectors, and each gets one message.
    const refused = new Map<string, string>();
    for (const workload of WORKLOADS.filter(({ isInstalled }) => isInstalled(variables))) {
      const name = workload.selectors.find((selector) => variables[selector] !== undefined);
      if (!name && variables[GROUPS] === undefined) continue;
      const selector = name ? variables[name] : workload.otherwise;
      const reason =
        mismatch(selector, groups) ??
        (workload === ROUTER ? mismatch(selector, routers, "node that gets the routers' traffic") : undefined);
      const fix = `Add it, or set ${workload.selectors[0]}.`;
      if (reason) refused.set(name ?? GROUPS, name ? reason : `lacks the label ${workload.otherwise}. ${fix}`);
    }
    for (const [name, reason] of refused) yield variableProblem(name, reason);
    for (const name of SELECTORS.filter((selector) => !refused.has(selector))) {
      const reason = mismatch(variables[name], groups);
      if (reason) yield warning(variablePath(name), `places no pod yet, and ${reason}`);
    }
    for (const [index, { selector }] of blocksIn(variables.openshift_hosted_routers).entries()) {
      const reason = isOff(variables.openshift_hosted_manage_router) ? undefined : mismatch(selector, groups);
      if (reason) yield installProblem(variablePath("openshift_hosted_routers", index, "selector"), reason);
    }
  },
};

export const nodeRules: Rule[] = [groupsAreDefined, runtimeIsInstalled, podsHaveNodes];
