import { BOOTSTRAPPER } from "../../../lab/openshift/objects";
import { newKey, signingRequest } from "../../../lab/pki";
import { oc, ocGet } from "../support/machines";

const CLIENT = {
  signerName: "kubernetes.io/kube-apiserver-client-kubelet",
  usages: ["digital signature", "client auth"],
};
const SERVING = { signerName: "kubernetes.io/kubelet-serving", usages: ["digital signature", "server auth"] };

function foreignRequests(domain) {
  const worker = `worker-0.${domain}`;
  return {
    "foreign-name": { as: BOOTSTRAPPER, node: `intruder.${domain}`, ...CLIENT },
    "running-node": { as: BOOTSTRAPPER, node: worker, ...CLIENT },
    "other-requester": { as: `system:node:${worker}`, node: `worker-2.${domain}`, ...CLIENT },
    "other-names": { as: `system:node:${worker}`, node: worker, names: [worker, `api.${domain}`], ...SERVING },
  };
}

/** Makes requests that must stay pending while worker-2 joins, and returns their names. */
export async function makeForeignRequests(domain) {
  const requests = foreignRequests(domain);
  for (const [name, { as, node, names, ...kind }] of Object.entries(requests)) {
    const request = btoa(signingRequest(newKey(), `/O=system:nodes/CN=system:node:${node}`, names));
    const csr = {
      apiVersion: "certificates.k8s.io/v1",
      kind: "CertificateSigningRequest",
      metadata: { name },
      spec: { request, ...kind },
    };
    await oc(["create", "--filename=-", `--as=${as}`, "--as-group=system:nodes"], { input: JSON.stringify(csr) });
  }
  return Object.keys(requests).sort();
}

export async function pendingRequests() {
  const { items } = await ocGet("csr");
  return items.flatMap(({ metadata, status }) => (status.conditions ? [] : metadata.name)).sort();
}
