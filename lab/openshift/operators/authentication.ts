// Stands in for the operator that gives the OAuth server new pods when its settings change. Nobody can log in there.
import { digest } from "../../../model/digest";
import type { Cluster } from "../cluster";
import type { Kube } from "../kube";
import { pathOf } from "./definitions";

interface Provider {
  name: string;
  htpasswd?: { fileData: { name: string } };
  openID?: { clientSecret: { name: string } };
}

const DEPLOYMENTS = "/apis/apps/v1/namespaces/openshift-authentication/deployments";
const MASTER = "node-role.kubernetes.io/master";

export function authenticationOperator({ config }: Cluster): (kube: Kube) => Promise<void> {
  const metadata = { name: "oauth-openshift" };
  const labels = { app: metadata.name };
  const pod = {
    containers: [{ name: metadata.name, image: "oauth-server" }],
    nodeSelector: { [MASTER]: "" },
    tolerations: [{ key: MASTER, operator: "Exists", effect: "NoSchedule" }],
  };
  let applied: string | undefined;
  return async (kube) => {
    const providers = ((await kube.get(pathOf("OAuth", "cluster"))).spec.identityProviders ?? []) as Provider[];
    const names = providers.map(({ htpasswd, openID }) => (htpasswd?.fileData ?? openID?.clientSecret)?.name);
    const secrets = names.length > 0 ? await kube.list("/api/v1/namespaces/openshift-config/secrets") : [];
    const hash = digest([
      providers,
      secrets.filter((one) => names.includes(one.metadata.name)).map(({ data }) => data),
    ]);
    if (hash === applied) return;
    const oauthConfig = { identityProviders: providers.map(({ name }) => ({ name })) };
    await kube.patch(pathOf("Authentication", "cluster"), {
      spec: { observedConfig: { oauthServer: { oauthConfig } } },
    });
    const volumes = providers.map(({ htpasswd }, index) => {
      const name = `v4-0-config-user-idp-${index}-${htpasswd ? "file-data" : "client-secret"}`;
      return { name, secret: { secretName: name } };
    });
    const spec = {
      replicas: config.controlPlane.replicas,
      selector: { matchLabels: labels },
      strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } },
      template: {
        metadata: { labels, annotations: { "operator.openshift.io/rvs-hash": hash } },
        spec: { ...pod, volumes },
      },
    };
    await kube.create(DEPLOYMENTS, { metadata, spec });
    await kube.patch(`${DEPLOYMENTS}/${metadata.name}`, { spec });
    applied = hash;
  };
}
