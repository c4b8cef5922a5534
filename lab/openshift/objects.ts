// What a new OpenShift cluster has and plain Kubernetes lacks.
import type { Kube } from "./kube";

export const BOOTSTRAPPER = "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper";

const RBAC = "rbac.authorization.k8s.io";

/** Strict like the real one, so that a misspelt field is dropped and a wrong value refused. */
const REGISTRY_SPEC = {
  managementState: { type: "string", pattern: "^(Managed|Unmanaged|Force|Removed)$" },
  storage: {
    type: "object",
    properties: { emptyDir: { type: "object" }, pvc: { type: "object", properties: { claim: { type: "string" } } } },
  },
};

function definition(group: string, kind: string, spec: object): object {
  const plural = `${kind.toLowerCase()}s`;
  const openAPIV3Schema = { type: "object", properties: { spec: { type: "object", properties: spec } } };
  const versions = [{ name: "v1", served: true, storage: true, schema: { openAPIV3Schema } }];
  return {
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: "Cluster", names: { plural, kind }, versions },
  };
}

export async function addOpenShiftObjects(kube: Kube): Promise<void> {
  const registry = "imageregistry.operator.openshift.io";
  for (const crd of [
    definition(registry, "Config", REGISTRY_SPEC),
    definition("config.openshift.io", "ClusterOperator", {}),
  ]) {
    await kube.create("/apis/apiextensions.k8s.io/v1/customresourcedefinitions", crd);
  }
  await kube.create("/api/v1/namespaces", { metadata: { name: "openshift-image-registry" } });
  await kube.create(`/apis/${RBAC}/v1/clusterrolebindings`, {
    metadata: { name: "node-bootstrapper" },
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: "system:node-bootstrapper" },
    subjects: [{ apiGroup: RBAC, kind: "User", name: BOOTSTRAPPER }],
  });
  await kube.create(`/apis/${registry}/v1/configs`, {
    apiVersion: `${registry}/v1`,
    kind: "Config",
    metadata: { name: "cluster" },
    spec: { managementState: "Removed", storage: {} },
  });
}
