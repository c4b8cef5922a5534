// Stands in for the network operator's check of the Proxy, and for what the machine config operator takes from it.
import { isDeepStrictEqual } from "node:util";
import type { Cluster } from "../cluster";
import type { Kube } from "../kube";
import { pathOf } from "./definitions";

interface ProxySpec {
  httpProxy?: string;
  httpsProxy?: string;
  noProxy?: string;
  trustedCA?: { name?: string };
}

const PROXY = pathOf("Proxy", "cluster");
const CONFIG_MAPS = "/api/v1/namespaces/openshift-config/configmaps";

async function readBundle(kube: Kube, name: string): Promise<string | undefined> {
  const [found] = await kube.list(`${CONFIG_MAPS}?fieldSelector=metadata.name=${name}`);
  return found?.data?.["ca-bundle.crt"];
}

/** The status is what the rest of the cluster reads. An invalid spec never gets there. */
export function proxyOperator({ config, domain }: Cluster): (kube: Kube) => Promise<void> {
  const { machineNetwork, clusterNetwork, serviceNetwork } = config.networking;
  const networks = [...machineNetwork, ...clusterNetwork].map(({ cidr }) => cidr);
  const own = ["127.0.0.1", "localhost", ".svc", ".cluster.local", `api-int.${domain}`, ...networks, ...serviceNetwork];
  return async (kube) => {
    const proxy = await kube.get(PROXY);
    const { httpProxy, httpsProxy, noProxy, trustedCA } = proxy.spec as ProxySpec;
    const hasProxy = Boolean(httpProxy) || Boolean(httpsProxy);
    if (noProxy && (!hasProxy || (noProxy !== "*" && /\*|^,|,,|,$/.test(noProxy)))) return;
    if (trustedCA?.name && !(await readBundle(kube, trustedCA.name))?.includes("BEGIN CERTIFICATE")) return;
    const merged = noProxy === "*" ? "*" : [...new Set([...own, ...(noProxy?.split(",") ?? [])])].sort().join();
    const status = { httpProxy: httpProxy ?? null, httpsProxy: httpsProxy ?? null, noProxy: hasProxy ? merged : null };
    if (isDeepStrictEqual({ httpProxy: null, httpsProxy: null, noProxy: null, ...proxy.status }, status)) return;
    await kube.patch(`${PROXY}/status`, { status });
  };
}

/** The nodes get the Proxy's status, user-ca-bundle and the bundle that the Proxy names, which must exist. */
export async function nodeEgress(kube: Kube): Promise<unknown[]> {
  const { spec, status } = await kube.get(PROXY);
  const name = (spec as ProxySpec).trustedCA?.name ?? "";
  const named = name === "" || name === "user-ca-bundle" ? "" : await readBundle(kube, name);
  if (named === undefined) throw new Error(`configmap "${name}" not found`);
  return [{ ...status }, await readBundle(kube, "user-ca-bundle"), named];
}
