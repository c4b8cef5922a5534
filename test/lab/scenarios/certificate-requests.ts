import { BOOTSTRAPPER } from "../../../lab/openshift/objects";
import { newKey, signingRequest } from "../../../lab/pki";
import { machine, nodes, oc, ocCreate, ocGet, placement } from "../support/machines";

const CLIENT = {
  signerName: "kubernetes.io/kube-apiserver-client-kubelet",
  usages: ["digital signature", "client auth"],
};
const SERVING = { signerName: "kubernetes.io/kubelet-serving", usages: ["digital signature", "server auth"] };
const WORKER = "worker-0.ocp.example.com";

const FOREIGN = {
  "foreign-name": { as: BOOTSTRAPPER, node: "intruder.ocp.example.com", ...CLIENT },
  "running-node": { as: BOOTSTRAPPER, node: WORKER, ...CLIENT },
  "other-requester": { as: `system:node:${WORKER}`, node: "worker-2.ocp.example.com", ...CLIENT },
  "other-names": { as: `system:node:${WORKER}`, node: WORKER, names: [WORKER, "api.ocp.example.com"], ...SERVING },
};

export function scaling(stack) {
  test("a new worker joins and moves no machine, while requests that are not from our machines stay pending", async () => {
    for (const [name, { as, node, names, ...kind }] of Object.entries(FOREIGN)) {
      const request = btoa(signingRequest(newKey(), `/O=system:nodes/CN=system:node:${node}`, names));
      const csr = {
        apiVersion: "certificates.k8s.io/v1",
        kind: "CertificateSigningRequest",
        metadata: { name },
        spec: { request, ...kind },
      };
      await oc(["create", "--filename=-", `--as=${as}`, "--as-group=system:nodes"], { input: JSON.stringify(csr) });
    }
    const before = await placement();
    stack.set({ workers: { count: 3 } });
    await stack.up();
    expect(await nodes()).toEqual(["master-0", "master-1", "master-2", "worker-0", "worker-1", "worker-2"]);
    expect(await placement()).toMatchObject(before);
    const pending = (await ocGet("csr")).items
      .filter(({ status }) => !status.conditions)
      .map(({ metadata }) => metadata.name);
    expect(pending.sort()).toEqual(Object.keys(FOREIGN).sort());
  });
}

export function draining(stack) {
  test("a worker with a pod that nothing would start again stays, and is uncordoned when the edit is reverted", async () => {
    const spec = { nodeName: "worker-2.ocp.example.com", containers: [{ name: "main", image: "none" }] };
    await ocCreate({ apiVersion: "v1", kind: "Pod", metadata: { name: "irreplaceable" }, spec });
    const { output } = await stack.with({ workers: { count: 2 } }, () => stack.failingUp());
    expect(output).toMatch(/default\/irreplaceable.*could not be drained/s);
    expect((await machine("worker-2")).running).toBe(true);
    expect(await nodes()).toContain("worker-2!");
    await stack.up();
    expect(await nodes()).toContain("worker-2");
  });

  test("a worker that can be drained leaves the cluster and the cloud", async () => {
    await oc(["delete", "pod", "irreplaceable"]);
    stack.set({ workers: { count: 2 } });
    await stack.up();
    expect(await nodes()).toEqual(["master-0", "master-1", "master-2", "worker-0", "worker-1"]);
    expect(await machine("worker-2")).toBeUndefined();
  });
}
