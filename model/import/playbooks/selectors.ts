// Node selectors, which work only together with the nodes' labels.
import { FILL_IN } from "../../config/values";
import type { Data } from "../../openshift3/data";
import { poolsWithNodes, ROLE_LABELS, routerPool, type NodePool } from "../../openshift3/node-groups";
import { labelsIn, matches, ROUTER, SELECTORS } from "../../openshift3/selectors";
import { blocksIn } from "../../openshift3/variables";
import type { Draft } from "../draft";
import { isEmpty, isMap } from "../source";
import type { Carried, Mappings } from "../system";
import { GROUPS, newGroupOf, oldNodesOf, otherPoolsOf, withTextValues } from "./nodes";
import { beatenBy, passedOnUnless, setVariable, type Family } from "./variables";

/** Whether the selector finds a node in one of these pools of the new cluster. One that cannot be read may. */
function stillMatches(draft: Draft, selector: Data, pools: NodePool[]): boolean {
  const wanted = labelsIn(selector) ?? [];
  if (wanted.some((label) => label.startsWith("kubernetes.io/hostname="))) return false;
  if (draft.value(GROUPS) === FILL_IN) return true;
  const nodes = oldNodesOf(draft);
  return pools.some((pool) => matches(wanted, newGroupOf(draft, nodes, pool).labels));
}

/** The pool of the old nodes that the selector found. Masters count only if it found no others. */
function poolFoundBy(draft: Draft, selector: Data): NodePool | undefined {
  const wanted = labelsIn(selector) ?? [];
  const found = oldNodesOf(draft).filter(({ labels }) => wanted.every((label) => labels.includes(label)));
  return (["workers", "infra", "masters"] as const).find((pool) => found.some((node) => node.pool === pool));
}

const selector: Carried = {
  to: "openshift3.variables",
  carry(draft, name) {
    const given = withTextValues(draft.raw(name));
    const others = otherPoolsOf(draft);
    const pools = ROUTER.selectors.includes(name) ? [routerPool(others)] : poolsWithNodes(others);
    if (stillMatches(draft, given, pools)) return setVariable(draft, name, given);
    const pool = poolFoundBy(draft, given);
    if (!pool || !pools.includes(pool))
      return "No node that can run these pods has its labels, so the default applies.";
    const [key = "", value = ""] = ROLE_LABELS[pool].split("=");
    setVariable(draft, name, isMap(given) ? { [key]: value } : ROLE_LABELS[pool]);
    return `It becomes the role label of the pool ${pool}, whose nodes had its labels.`;
  },
};

export const selectors: Mappings = {
  openshift_router_selector: beatenBy("openshift_hosted_router_selector", selector),
  openshift_registry_selector: beatenBy("openshift_hosted_registry_selector", selector),
  openshift_hosted_routers: passedOnUnless((draft, name) => {
    const routers = blocksIn(draft.value(name));
    const pools = poolsWithNodes(otherPoolsOf(draft));
    if (routers.some(({ certificate }) => !isEmpty(certificate))) {
      return "It names certificate files that the new bastion lacks, so the cluster gets the default router.";
    }
    const isPlaced = routers.every((router) => stillMatches(draft, router.selector ?? null, pools));
    return isPlaced ? undefined : "A router's selector would match no node, so the cluster gets the default router.";
  }),
};

export const otherSelectors: Family = {
  about: "Node selectors, such as `osm_default_node_selector`. Labels that no node keeps become a role's label",
  has: (name) => SELECTORS.includes(name),
  mapping: selector,
};
