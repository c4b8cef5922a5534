// Stands in for the Insights operator, which uploads from a master for as long as the pull secret has its login.
import { run } from "../../shell";
import type { Kube } from "../kube";
import { condition, pathOf } from "../operators/definitions";

let reported: boolean | undefined;

export async function reportInsights(kube: Kube): Promise<void> {
  const { data = {} } = await kube.get("/api/v1/namespaces/openshift-config/secrets/pull-secret");
  const isDegraded = atob(data[".dockerconfigjson"] ?? "").includes('"cloud.openshift.com"') && !(await uploads(kube));
  if (isDegraded === reported) return;
  const conditions = [condition("Available", !isDegraded), condition("Degraded", isDegraded, "Unable to report")];
  await kube.patch(`${pathOf("ClusterOperator", "insights")}/status`, { status: { conditions } });
  reported = isDegraded;
}

async function uploads(kube: Kube): Promise<boolean> {
  const { httpsProxy = "" } = (await kube.get(pathOf("Proxy", "cluster"))).spec as { httpsProxy?: string };
  const curl = "curl --config - --silent --insecure --fail --max-time 4 https://console.redhat.com/".split(" ");
  return run(curl, { input: `proxy = "${httpsProxy}"` }).then(
    () => true,
    () => false,
  );
}
