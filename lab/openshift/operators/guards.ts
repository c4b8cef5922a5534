// Stands in for the guard controllers of the four operators that run static pods on the masters.
import { hasFault } from "../../faults";
import { isReady, type Kube } from "../kube";

const OPERANDS = ["etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler"];
const labels = { app: "guard" };
const tolerations = [{ operator: "Exists" }];

/** A guard has no owner. A cordoned node gets no new one, and a budget keeps all but one. */
export async function guardMasters(kube: Kube): Promise<void> {
  const masters = await kube.list("/api/v1/nodes?labelSelector=node-role.kubernetes.io/master");
  if (masters.length < 3 || hasFault("first-release")) return;
  const guards = await kube.list("/api/v1/pods?labelSelector=app=guard");
  for (const { metadata: node } of masters.filter((master) => isReady(master) && !master.spec.unschedulable)) {
    for (const operand of OPERANDS) {
      const name = `${operand}-guard-${node.name}`;
      if (guards.some(({ metadata }) => metadata.name === name)) continue;
      const namespace = `namespaces/openshift-${operand}`;
      const budget = { selector: { matchLabels: labels }, minAvailable: masters.length - 1 };
      await kube.create(`/apis/policy/v1/${namespace}/poddisruptionbudgets`, {
        metadata: { name: `${operand}-guard-pdb` },
        spec: budget,
      });
      const spec = { nodeName: node.name, tolerations, containers: [{ name: "guard", image: "guard" }] };
      await kube.create(`/api/v1/${namespace}/pods`, { metadata: { name, labels }, spec });
    }
  }
}
