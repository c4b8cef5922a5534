// OVN-Kubernetes' own kinds, with the limits of the network operator's definitions. No pod sends, so nothing is enforced.
import type { Kube } from "../kube";

const TEXT = { type: "string" };
const PORT = { type: "integer", minimum: 1, maximum: 65535 };
const ANYTHING = { type: "object", "x-kubernetes-preserve-unknown-fields": true };
const FIRST_WITH_POLICIES = { major: 4, minor: 16 };
const POLICIES = "/apis/policy.networking.k8s.io/v1alpha1/adminnetworkpolicies";

const block = (properties: object, ...required: string[]): object => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
});
const oneOf = (properties: object): object => ({ ...block(properties), minProperties: 1, maxProperties: 1 });
const list = (items: object, limits: object = {}): object => ({ type: "array", items, ...limits });

const SELECTOR = block({
  matchLabels: { type: "object", additionalProperties: TEXT },
  matchExpressions: list(ANYTHING),
});
const CIDR = { ...TEXT, maxLength: 43, "x-kubernetes-validations": [{ rule: "isCIDR(self)" }] };
const PEER = oneOf({
  namespaces: SELECTOR,
  nodes: SELECTOR,
  networks: list(CIDR, { minItems: 1, maxItems: 25, "x-kubernetes-list-type": "set" }),
});
const POLICY_PORT = oneOf({
  portNumber: block({ protocol: TEXT, port: PORT }, "port", "protocol"),
  portRange: block({ protocol: TEXT, start: PORT, end: PORT }, "start", "end"),
});
const POLICY_RULE = block(
  {
    name: { ...TEXT, maxLength: 100 },
    action: { ...TEXT, enum: ["Allow", "Deny", "Pass"] },
    to: list(PEER, { minItems: 1, maxItems: 100 }),
    ports: list(POLICY_PORT, { maxItems: 100 }),
  },
  "action",
  "to",
);
const POLICY = block(
  {
    priority: { type: "integer", minimum: 0, maximum: 1000 },
    subject: oneOf({ namespaces: SELECTOR }),
    egress: list(POLICY_RULE, { maxItems: 100 }),
  },
  "priority",
  "subject",
);
const FIREWALL_RULE = block(
  {
    type: { ...TEXT, pattern: "^Allow|Deny$" },
    to: oneOf({ cidrSelector: TEXT, dnsName: TEXT, nodeSelector: SELECTOR }),
    ports: list(block({ protocol: { ...TEXT, pattern: "^TCP|UDP|SCTP$" }, port: PORT }, "port", "protocol")),
  },
  "to",
  "type",
);

function definition(apiVersion: string, kind: string, scope: string, properties: object): object {
  const [group, name] = apiVersion.split("/");
  const plural = `${kind.toLowerCase().replace(/y$/, "ie")}s`;
  const schema = { openAPIV3Schema: block({ ...properties, status: ANYTHING }) };
  const versions = [{ name, served: true, storage: true, schema, subresources: { status: {} } }];
  // The API server takes a group under k8s.io only with this.
  const annotations = { "api-approved.kubernetes.io": "unapproved, a stand-in" };
  return {
    metadata: { name: `${plural}.${group}`, annotations },
    spec: { group, scope, names: { plural, kind }, versions },
  };
}

/** With those that a cluster's template for new projects needs. */
export function networkDefinitions(version: string): object[] {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  const hasPolicies = major > FIRST_WITH_POLICIES.major || minor >= FIRST_WITH_POLICIES.minor;
  const policy = definition("policy.networking.k8s.io/v1alpha1", "AdminNetworkPolicy", "Cluster", { spec: POLICY });
  return [
    ...(hasPolicies ? [policy] : []),
    definition("k8s.ovn.org/v1", "EgressFirewall", "Namespaced", {
      metadata: block({ name: { ...TEXT, pattern: "^default$" } }),
      spec: block({ egress: list(FIREWALL_RULE) }, "egress"),
    }),
    definition("template.openshift.io/v1", "Template", "Namespaced", {
      objects: list(ANYTHING),
      parameters: list(block({ name: TEXT }, "name")),
    }),
  ];
}

/** Each node reports on each policy. OVN-Kubernetes has room for the priorities below 100 alone. */
export async function reportOnPolicies(kube: Kube): Promise<void> {
  for (const { metadata, spec, status } of await kube.list(POLICIES)) {
    if (status?.conditions) continue;
    const fits = (spec.priority as number) < 100;
    const conditions = (await kube.list("/api/v1/nodes")).map((node) => ({
      type: `Ready-In-Zone-${node.metadata.name}`,
      status: fits ? "True" : "False",
      message: fits ? "Setting up OVN DB plumbing was successful" : "The priority is not supported",
    }));
    await kube.patch(`${POLICIES}/${metadata.name}/status`, { status: { conditions } });
  }
}
