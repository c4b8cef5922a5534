// Stands in for the operators that roll out MachineConfigs and the API's certificate.
import { renameSync, writeFileSync } from "node:fs";
import { digest } from "../../../model/digest";
import type { Credential } from "../../pki";
import { inLab } from "../../places";
import { IGNITION_VALIDATE } from "../../setup/image";
import { run } from "../../shell";
import type { Cluster } from "../cluster";
import type { Kube } from "../kube";
import { pathOf } from "./definitions";
import { nodeEgress } from "./proxy";

/** A pool renders its configs only if their Ignition is valid, and has its nodes restarted a round later. */
export function machineConfigOperator(): (kube: Kube) => Promise<void> {
  const [rendered, running] = [new Map<string, string>(), new Map<string, string>()];
  return async (kube) => {
    const all = await kube.list(pathOf("MachineConfig"));
    const egress = await nodeEgress(kube);
    for (const role of ["master", "worker"]) {
      const configs = all.filter(
        ({ metadata }) => metadata.labels?.["machineconfiguration.openshift.io/role"] === role,
      );
      const path = pathOf("MachineConfigPool", role);
      const name = `rendered-${digest([configs.map(({ spec }) => spec), egress])}`;
      if (rendered.get(role) !== name) {
        for (const { spec } of configs) await run([IGNITION_VALIDATE, "-"], { input: JSON.stringify(spec.config) });
        await kube.patch(path, { spec: { configuration: { name } } });
        rendered.set(role, name);
      } else if (running.get(role) !== name) {
        await kube.patch(`${path}/status`, { status: { configuration: { name } } });
        running.set(role, name);
      }
    }
  };
}

export async function readCredential(kube: Kube, namespace: string, name: string): Promise<Credential> {
  const { data = {} } = await kube.get(`/api/v1/namespaces/${namespace}/secrets/${name}`);
  return { cert: atob(data["tls.crt"] ?? ""), key: atob(data["tls.key"] ?? "") };
}

/** The real API server follows this file, for the name `api`. */
export function showCertificate({ id }: Cluster, { cert, key }: Credential): void {
  writeFileSync(inLab("clusters", id, "named.new"), cert + key);
  renameSync(inLab("clusters", id, "named.new"), inLab("clusters", id, "named.pem"));
}

/** The API server reads a copy in its own namespace, which has the original's labels. */
async function copyCredential(kube: Kube, name: string): Promise<Credential> {
  const { metadata, data } = await kube.get(`/api/v1/namespaces/openshift-config/secrets/${name}`);
  const secrets = "/api/v1/namespaces/openshift-kube-apiserver/secrets";
  const copy = { metadata: { name: "user-serving-cert-000", labels: metadata.labels }, data };
  await kube.create(secrets, copy);
  await kube.patch(`${secrets}/${copy.metadata.name}`, copy);
  return readCredential(kube, "openshift-kube-apiserver", copy.metadata.name);
}

export function certificateOperator(cluster: Cluster): (kube: Kube) => Promise<void> {
  let shown = cluster.server.cert;
  return async (kube) => {
    type Serving = { namedCertificates?: { names: string[]; servingCertificate: { name: string } }[] } | undefined;
    const serving = (await kube.get(pathOf("APIServer", "cluster"))).spec.servingCerts as Serving;
    const named = serving?.namedCertificates?.find(({ names }) => names.includes(`api.${cluster.domain}`));
    const wanted = named ? await copyCredential(kube, named.servingCertificate.name) : cluster.server;
    if (wanted.cert !== shown) showCertificate(cluster, wanted);
    shown = wanted.cert;
  };
}
