// The node groups of openshift-ansible, which give each node its labels and its kubelet's settings.
import type { Data } from "./data";
import { blocksIn } from "./variables";

/** The pools that run a kubelet. */
export type NodePool = "masters" | "infra" | "workers";

export type NodeGroup = { name: string; labels: string[]; edits: Data[] };

export const MASTER_LABEL = "node-role.kubernetes.io/master=true";
export const INFRA_LABEL = "node-role.kubernetes.io/infra=true";
export const COMPUTE_LABEL = "node-role.kubernetes.io/compute=true";

export const ROLE_LABELS: Record<NodePool, string> = {
  masters: MASTER_LABEL,
  infra: INFRA_LABEL,
  workers: COMPUTE_LABEL,
};

function stock(suffix: string, ...labels: string[]): NodeGroup {
  return { name: `node-config-${suffix}`, labels, edits: [] };
}

const MASTER = stock("master", MASTER_LABEL);
const INFRA = stock("infra", INFRA_LABEL);
const COMPUTE = stock("compute", COMPUTE_LABEL);
const MASTER_INFRA = stock("master-infra", MASTER_LABEL, INFRA_LABEL);
const ALL_IN_ONE = stock("all-in-one", MASTER_LABEL, INFRA_LABEL, COMPUTE_LABEL);

/** The groups of the playbooks' default that shiftyard puts nodes into. */
export const STOCK_GROUPS: NodeGroup[] = [MASTER, INFRA, COMPUTE, MASTER_INFRA, ALL_IN_ONE];

/** The default has each of those once more, for CRI-O. */
export const CRIO_GROUPS: NodeGroup[] = STOCK_GROUPS.map(({ name, labels }) => ({
  name: `${name}-crio`,
  labels: [...labels, "runtime=cri-o"],
  edits: Object.entries({
    "container-runtime": "remote",
    "container-runtime-endpoint": "/var/run/crio/crio.sock",
    "image-service-endpoint": "/var/run/crio/crio.sock",
    "runtime-request-timeout": "10m",
  }).map(([argument, value]) => ({ key: `kubeletArguments.${argument}`, value: [value] })),
}));

/** Which of the pools beside the masters have machines. */
export type OtherPools = Record<"infra" | "workers", boolean>;

/** The masters take over the role of a pool that is absent. */
export function stockGroupOf(pool: NodePool, { infra, workers }: OtherPools): NodeGroup {
  if (pool !== "masters") return pool === "infra" ? INFRA : COMPUTE;
  return infra ? MASTER : workers ? MASTER_INFRA : ALL_IN_ONE;
}

export function poolsWithNodes(others: OtherPools): NodePool[] {
  return ["masters", ...(["infra", "workers"] as const).filter((pool) => others[pool])];
}

/** The load balancer and the firewall let requests through to this pool alone. */
export function routerPool({ infra }: OtherPools): NodePool {
  return infra ? "infra" : "masters";
}

/** The named entries of `openshift_node_groups`. The playbooks join labels with commas, so one entry may hold several. */
export function nodeGroupsIn(value: Data | undefined): NodeGroup[] {
  return blocksIn(value).flatMap(({ name, labels, edits }) => {
    if (typeof name !== "string") return [];
    const texts = (Array.isArray(labels) ? labels : []).filter((label) => typeof label === "string");
    return { name, labels: texts.flatMap((text) => text.split(",")), edits: [edits ?? []].flat() };
  });
}

/** Whether the group's edits point the kubelet at CRI-O's socket. */
export function runsCrio({ edits }: Pick<NodeGroup, "edits">): boolean {
  return JSON.stringify(edits).includes("container-runtime-endpoint");
}
