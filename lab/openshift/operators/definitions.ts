// OpenShift's own kinds, as far as the product touches them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { definitions } from "../../setup/definitions";

const GROUPS = {
  APIServer: "config",
  Authentication: "operator",
  ClusterOperator: "config",
  ClusterVersion: "config",
  Config: "imageregistry.operator",
  Etcd: "operator",
  Identity: "user",
  Infrastructure: "config",
  IngressController: "operator",
  KubeAPIServer: "operator",
  MachineConfig: "machineconfiguration",
  MachineConfigPool: "machineconfiguration",
  OAuth: "config",
  OAuthAccessToken: "oauth",
  OAuthAuthorizeToken: "oauth",
  OpenShiftAPIServer: "operator",
  Project: "config",
  Proxy: "config",
  Scheduler: "config",
  User: "user",
};

export type Kind = keyof typeof GROUPS;

const groupOf = (kind: Kind): string => `${GROUPS[kind]}.openshift.io`;
const pluralOf = (kind: Kind): string => `${kind.toLowerCase().replace(/y$/, "ie")}s`;

const TEXT = { type: "string" };
const TOKEN = { userName: TEXT, userUID: TEXT, clientName: TEXT };

/** The real ones have no definition: the OAuth API server serves them, and also allows ":" and "~" in a name. */
const AGGREGATED: Partial<Record<Kind, object>> = {
  User: { identities: { type: "array", items: TEXT } },
  Identity: {
    providerName: TEXT,
    providerUserName: TEXT,
    user: { type: "object", properties: { name: TEXT, uid: TEXT } },
  },
  OAuthAccessToken: TOKEN,
  OAuthAuthorizeToken: TOKEN,
};

export function openShiftDefinitions(): object[] {
  const real = readdirSync(definitions.folder).map(
    (file) => load(readFileSync(join(definitions.folder, file), "utf8")) as object,
  );
  const own = (Object.keys(AGGREGATED) as Kind[]).map((kind) => {
    const schema = { openAPIV3Schema: { type: "object", properties: AGGREGATED[kind] } };
    const versions = [{ name: "v1", served: true, storage: true, schema }];
    const names = { plural: pluralOf(kind), kind };
    return {
      metadata: { name: `${names.plural}.${groupOf(kind)}` },
      spec: { group: groupOf(kind), scope: "Cluster", names, versions },
    };
  });
  return [...real, ...own];
}

export function pathOf(kind: Kind, name?: string): string {
  const namespace = kind === "IngressController" ? "/namespaces/openshift-ingress-operator" : "";
  return `/apis/${groupOf(kind)}/v1${namespace}/${pluralOf(kind)}${name ? `/${name}` : ""}`;
}

export function objectOf(kind: Kind, name: string, spec: object): object {
  return { apiVersion: `${groupOf(kind)}/v1`, kind, metadata: { name }, spec };
}

/** Nothing reads when a condition last changed, so they all say the same. */
export const LONG_AGO = "2026-01-01T00:00:00Z";

export function condition(type: string, holds: boolean, message: string = "", reason?: string): object {
  return { type, status: holds ? "True" : "False", message, reason, lastTransitionTime: LONG_AGO };
}
