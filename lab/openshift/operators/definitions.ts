// OpenShift's own kinds, as far as the product touches them. Like the real ones, they drop a misspelt field.

const [TEXT, FLAG, NUMBER] = ["string", "boolean", "integer"].map((type) => ({ type }));
const ANYTHING = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
const block = (properties: object): object => ({ type: "object", properties });

const list = (items?: object): object => ({ type: "array", items });
const REFERENCE = block({ name: TEXT });
const TEXTS = list(TEXT);

const IDENTITY_PROVIDER = block({
  ...{ name: TEXT, mappingMethod: TEXT, type: TEXT, htpasswd: block({ fileData: REFERENCE }) },
  openID: block({
    ...{ issuer: TEXT, clientID: TEXT, clientSecret: REFERENCE, ca: REFERENCE, extraScopes: TEXTS },
    claims: block({ preferredUsername: TEXTS, name: TEXTS, email: TEXTS, groups: TEXTS }),
  }),
});

const KINDS = {
  Config: [
    "imageregistry.operator",
    {
      managementState: { ...TEXT, pattern: "^(Managed|Unmanaged|Force|Removed)$" },
      storage: block({ emptyDir: { type: "object" }, pvc: block({ claim: TEXT }) }),
    },
  ],
  ClusterOperator: ["config", {}],
  ClusterVersion: ["config", { channel: TEXT, desiredUpdate: block({ version: TEXT, image: TEXT, force: FLAG }) }],
  Scheduler: ["config", { mastersSchedulable: FLAG }],
  IngressController: ["operator", { replicas: NUMBER, defaultCertificate: REFERENCE }],
  APIServer: [
    "config",
    { servingCerts: block({ namedCertificates: list(block({ names: TEXTS, servingCertificate: REFERENCE })) }) },
  ],
  OAuth: ["config", { identityProviders: list(IDENTITY_PROVIDER) }],
  Proxy: ["config", { httpProxy: TEXT, httpsProxy: TEXT, noProxy: TEXT, trustedCA: REFERENCE }],
  Network: ["operator", { defaultNetwork: block({ ovnKubernetesConfig: block({ mtu: NUMBER }) }) }],
  Etcd: ["operator", { forceRedeploymentReason: TEXT, unsupportedConfigOverrides: ANYTHING }],
  MachineConfig: ["machineconfiguration", { config: ANYTHING, kernelArguments: TEXTS }],
  MachineConfigPool: ["machineconfiguration", { paused: FLAG, configuration: REFERENCE }],
} as const;

const TOKEN = { userName: TEXT, userUID: TEXT, clientName: TEXT };

/** These have no spec. The real ones come from the OAuth API server, which also allows ":" and "~" in a name. */
const FLAT_KINDS = {
  User: ["user", { identities: TEXTS }],
  Identity: ["user", { providerName: TEXT, providerUserName: TEXT, user: block({ name: TEXT, uid: TEXT }) }],
  OAuthAccessToken: ["oauth", TOKEN],
  OAuthAuthorizeToken: ["oauth", TOKEN],
} as const;

const ALL_KINDS = { ...KINDS, ...FLAT_KINDS };

export type Kind = keyof typeof ALL_KINDS;

const groupOf = (kind: Kind): string => `${ALL_KINDS[kind][0]}.openshift.io`;
const pluralOf = (kind: Kind): string => `${kind.toLowerCase().replace(/y$/, "ie")}s`;

export const DEFINITIONS = (Object.keys(ALL_KINDS) as Kind[]).map((kind) => {
  const fields = block(ALL_KINDS[kind][1]);
  const openAPIV3Schema = kind in FLAT_KINDS ? fields : block({ spec: fields, status: ANYTHING });
  const versions = [
    { name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, subresources: { status: {} } },
  ];
  const [group, plural, scope] = [
    groupOf(kind),
    pluralOf(kind),
    kind === "IngressController" ? "Namespaced" : "Cluster",
  ];
  return { metadata: { name: `${plural}.${group}` }, spec: { group, scope, names: { plural, kind }, versions } };
});

export function pathOf(kind: Kind, name?: string): string {
  const namespace = kind === "IngressController" ? "/namespaces/openshift-ingress-operator" : "";
  return `/apis/${groupOf(kind)}/v1${namespace}/${pluralOf(kind)}${name ? `/${name}` : ""}`;
}

export function objectOf(kind: Kind, name: string, spec: object): object {
  return { apiVersion: `${groupOf(kind)}/v1`, kind, metadata: { name }, spec };
}
