// What a new OpenShift cluster has and plain Kubernetes lacks.
import { dump } from "js-yaml";
import type { Cluster, InstallConfig } from "./cluster";
import type { Kube } from "./kube";
import { DEFINITIONS, objectOf, pathOf, type Kind } from "./operators/definitions";
import { networkDefinitions } from "./operators/network";

export const BOOTSTRAPPER = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper";

const RBAC = "rbac.authorization.k8s.io";
const NAMESPACES = [
  "authentication",
  "image-registry",
  "config",
  "config-managed",
  "etcd",
  "ingress",
  "ingress-operator",
  "kube-apiserver-operator",
];
const YEAR_MS = 365 * 86_400_000;

function proxySpecOf(config: InstallConfig & { additionalTrustBundlePolicy?: string }): object {
  const { proxy, additionalTrustBundle, additionalTrustBundlePolicy } = config;
  const namesBundle = additionalTrustBundle && (proxy ?? additionalTrustBundlePolicy === "Always");
  return { ...proxy, trustedCA: { name: namesBundle ? "user-ca-bundle" : "" } };
}

export async function addOpenShiftObjects(kube: Kube, { config, version }: Cluster): Promise<void> {
  for (const crd of DEFINITIONS) await kube.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd);
  for (const name of NAMESPACES) await kube.create("/api/v1/namespaces", { metadata: { name: `openshift-${name}` } });
  await kube.create(`/apis/${RBAC}/v1/clusterrolebindings`, {
    metadata: { name: "node-bootstrapper" },
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: "system:node-bootstrapper" },
    subjects: [{ apiGroup: RBAC, kind: "User", name: BOOTSTRAPPER }],
  });
  if (!version) return;
  for (const crd of networkDefinitions(version))
    await kube.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd);
  const projects = { apiVersion: "config.openshift.io/v1", kind: "Project", metadata: { name: "cluster" }, spec: {} };
  await kube.create("/apis/config.openshift.io/v1/projects", projects);
  await kube.create("/api/v1/namespaces/openshift-config/secrets", {
    metadata: { name: "pull-secret" },
    type: "kubernetes.io/dockerconfigjson",
    stringData: { ".dockerconfigjson": config.pullSecret },
  });
  await kube.create("/api/v1/namespaces/kube-system/configmaps", {
    metadata: { name: "cluster-config-v1" },
    data: { "install-config": dump({ ...config, pullSecret: "" }) },
  });
  if (config.additionalTrustBundle) {
    await kube.create("/api/v1/namespaces/openshift-config/configmaps", {
      metadata: { name: "user-ca-bundle" },
      data: { "ca-bundle.crt": config.additionalTrustBundle },
    });
  }
  const annotations = { "auth.openshift.io/certificate-not-after": new Date(Date.now() + YEAR_MS).toISOString() };
  await kube.create("/api/v1/namespaces/openshift-kube-apiserver-operator/secrets", {
    metadata: { name: "kube-apiserver-to-kubelet-signer", annotations },
  });

  const [masters, workers] = [config.controlPlane.replicas, config.compute[0].replicas];
  const ssh = { config: { passwd: { users: [{ name: "core", sshAuthorizedKeys: [config.sshKey ?? ""] }] } } };
  const objects: [Kind, string, object][] = [
    ["Config", "cluster", { managementState: "Removed", storage: {} }],
    ["ClusterOperator", "ingress", {}],
    ["ClusterVersion", "version", {}],
    ["Scheduler", "cluster", { mastersSchedulable: workers === 0 }],
    ["IngressController", "default", { replicas: Math.min(2, workers || masters) }],
    ["Proxy", "cluster", proxySpecOf(config)],
    ...(["Etcd", "APIServer", "OAuth"] as const).map((kind): [Kind, string, object] => [kind, "cluster", {}]),
    ...["master", "worker"].flatMap((role): [Kind, string, object][] => [
      ["MachineConfig", `99-${role}-ssh`, ssh],
      ["MachineConfigPool", role, {}],
    ]),
  ];
  for (const [kind, name, spec] of objects) await kube.create(pathOf(kind), objectOf(kind, name, spec));
}
