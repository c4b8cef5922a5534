// The daemon through which PowerVC adds disks, processors and memory to a running node.
import { PORTS } from "../plan/ports";
import { toYaml } from "./yaml";

export const RMC = { namespace: "powervm-rmc", name: "powervm-rmc" };

const RBAC = "rbac.authorization.k8s.io";

export function renderRmc(image: string): string {
  const security = {
    "pod-security.kubernetes.io/enforce": "privileged",
    "security.openshift.io/scc.podSecurityLabelSync": "false",
  };
  return [
    {
      apiVersion: "v1",
      kind: "Namespace",
      metadata: { name: RMC.namespace, labels: security, annotations: { "openshift.io/node-selector": "" } },
    },
    { apiVersion: "v1", kind: "ServiceAccount", metadata: RMC },
    {
      apiVersion: `${RBAC}/v1`,
      kind: "RoleBinding",
      metadata: RMC,
      roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: "system:openshift:scc:privileged" },
      subjects: [{ kind: "ServiceAccount", ...RMC }],
    },
    daemonSet(image),
  ]
    .map(toYaml)
    .join("---\n");
}

function daemonSet(image: string): object {
  const labels = { app: RMC.name };
  const container = {
    name: RMC.name,
    image,
    ports: ["TCP", "UDP"].map((protocol) => ({ containerPort: PORTS.rmc, protocol })),
    // No limit: what it needs grows with the node's memory.
    resources: { requests: { cpu: "100m", memory: "500Mi" } },
    securityContext: { privileged: true, runAsUser: 0 },
    volumeMounts: [{ name: "modules", mountPath: "/lib/modules", readOnly: true }],
  };
  const spec = {
    serviceAccountName: RMC.name,
    hostNetwork: true,
    nodeSelector: { "kubernetes.io/arch": "ppc64le" },
    tolerations: [{ operator: "Exists" }],
    containers: [container],
    volumes: [{ name: "modules", hostPath: { path: "/lib/modules" } }],
  };
  return {
    apiVersion: "apps/v1",
    kind: "DaemonSet",
    metadata: RMC,
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}
