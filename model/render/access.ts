// The settings under `login` and `certificates`, as the cluster takes them. They hold secrets.
import { anchorOf } from "../config/chain";
import type { Config } from "../config/schema";
import type { Plan } from "../plan";
import { MANAGED, type ClusterObject } from "./machine-configs";

export interface Access {
  /** The Secrets and ConfigMaps that the other fields refer to. */
  objects: ClusterObject[];
  identityProviders: object[];
  /** `host` is a name that must come to show the chain's first certificate. */
  certificates: Partial<Record<"api" | "ingress", { secret: string; host: string; chain: string; anchor: string }>>;
}

const CONFIG = "openshift-config";
const RBAC = "rbac.authorization.k8s.io";

function metadata(purpose: string, namespace?: string): ClusterObject["metadata"] {
  return { name: `shiftyard-${purpose}`, namespace, labels: MANAGED };
}

function secret(purpose: string, namespace: string, texts: Record<string, string>): ClusterObject {
  const data = Object.entries(texts).map(([key, text]) => [key, Buffer.from(text).toString("base64")] as const);
  const type = "tls.crt" in texts ? "kubernetes.io/tls" : "Opaque";
  return {
    apiVersion: "v1",
    kind: "Secret",
    metadata: metadata(purpose, namespace),
    type,
    data: Object.fromEntries(data),
  };
}

export function renderAccess(plan: Plan, { login, certificates }: Pick<Config, "login" | "certificates">): Access {
  const access: Access = { objects: [], identityProviders: [], certificates: {} };
  const add = (object: ClusterObject): { name: string } => (
    access.objects.push(object),
    { name: object.metadata.name }
  );
  const { htpasswd, oidc, admins = [], adminGroups = [] } = login;
  if (htpasswd) {
    const fileData = add(secret("htpasswd", CONFIG, { htpasswd }));
    access.identityProviders.push({
      name: "htpasswd",
      mappingMethod: "claim",
      type: "HTPasswd",
      htpasswd: { fileData },
    });
  }
  if (oidc) {
    const { name = "oidc", scopes = ["email", "profile"], usernameClaims = ["preferred_username", "email"] } = oidc;
    const data = { "ca.crt": oidc.authority };
    const openID = {
      issuer: oidc.issuer,
      clientID: oidc.clientId,
      extraScopes: scopes,
      clientSecret: add(secret("oidc", CONFIG, { clientSecret: oidc.clientSecret })),
      ca: oidc.authority && add({ apiVersion: "v1", kind: "ConfigMap", metadata: metadata("oidc", CONFIG), data }),
      claims: { preferredUsername: usernameClaims, name: ["name"], email: ["email"], groups: oidc.groupClaims },
    };
    access.identityProviders.push({ name, mappingMethod: "claim", type: "OpenID", openID });
  }
  const subjects = [
    ...admins.map((name) => ({ apiGroup: RBAC, kind: "User", name })),
    ...adminGroups.map((name) => ({ apiGroup: RBAC, kind: "Group", name })),
  ];
  if (subjects.length > 0) {
    add({
      apiVersion: `${RBAC}/v1`,
      kind: "ClusterRoleBinding",
      metadata: metadata("admins"),
      roleRef: { apiGroup: RBAC, kind: "ClusterRole", name: "cluster-admin" },
      subjects,
    });
  }
  const uses = [
    ["api", CONFIG, plan.names.api],
    ["ingress", "openshift-ingress", plan.names.console],
  ] as const;
  for (const [use, namespace, host] of uses) {
    if (!certificates[use]) continue;
    const { chain, key } = certificates[use];
    const { name } = add(secret(use, namespace, { "tls.crt": chain, "tls.key": key }));
    access.certificates[use] = {
      secret: name,
      host,
      chain,
      anchor: anchorOf(chain, plan.trustBundle)?.toString() ?? "",
    };
  }
  return access;
}
