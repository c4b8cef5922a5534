import { DEFAULT_SCHEMA, load, Type } from "js-yaml";
import { checkSettings } from "../../../../model/config/check";
import { checkStackFile } from "../../../../model/config/stack-file";
import { planOpenShift3 } from "../../../../model/openshift3/plan";
import { renderOpenShift3Files } from "../../../../model/render";
import { renderInventory } from "../../../../model/render/inventory";
import { secretsOf, secretWords } from "../../../../model/secrets";
import { configOf, errorsOf, lines, MINIMAL, stackFile, V3, warningsOf } from "../../../support/stacks";

const schema = DEFAULT_SCHEMA.extend(new Type("!unsafe", { kind: "scalar", construct: (text) => ({ unsafe: text }) }));
const given = (openshift3, more = {}) => ({ ...V3, openshift3, ...more });
const LDAP = { name: "ldap", kind: "LDAPPasswordIdentityProvider", url: "ldap://a", attributes: {}, insecure: true };

function inventory(config) {
  const plan = planOpenShift3(config);
  const each = (pick) => Object.fromEntries(plan.machines.map((machine) => [machine.name, machine[pick]]));
  const facts = { addresses: each("address"), nodeNames: each("name") };
  return load(renderInventory(plan, secretsOf(config), facts), { schema }).OSEv3;
}

test.each([
  [
    { variables: { openshift_https_prox: "a" } },
    /openshift_https_prox .*Did you mean "openshift_https_proxy"\? That comes from proxy/,
  ],
  [{ variables: { osm_default_node_selecter: "a" } }, /Did you mean "osm_default_node_selector"/],
  [{ variables: { openshift_image_tag: "v3.10" } }, /openshift_image_tag comes from version/],
  [{ variables: { openshift_pkg_version: "-3.11.43" } }, /comes from version/],
  [{ variables: { oreg_url: "r.example.com/origin-${component}:v3.10" } }, /the release's tag/],
  [{ variables: { "a-b": 1 } }, /not the name of an Ansible variable/],
  [{ variables: ["a"] }, /^openshift3\.variables must be a block/],
  [{ identityProviders: [{ ...LDAP, kind: "LDAPPasswordProvider" }] }, /kind is "LDAPPasswordProvider"/],
  [{ identityProviders: [{ ...LDAP, url: undefined }] }, /identityProviders\[0\]\.url is missing/],
  [{ identityProviders: [LDAP], users: { me: "$2y$05$abc" } }, /no identity provider is an HTPasswd/],
  [{ users: { me: "CANARY" } }, /^openshift3\.users\.me is not a password's hash[^Y]*$/],
  [{ registries: [{ host: "https://quay.io", user: "me", password: "p" }] }, /registries\[0\]\.host .*no https/],
  [{ registries: [{ host: "quay.io", user: "me", password: "p", pasword: "p" }] }, /Did you mean "password"/],
  [{ registries: [{ host: "quay.io", user: "me" }] }, /registries\[0\]\.password is missing/],
])("%j gives one message that names it", (settings, message) => {
  expect(errorsOf(given(settings))).toEqual([expect.stringMatching(message)]);
});

test("an unknown variable of openshift-ansible's kind, and a secret in plain text, get a warning", () => {
  const variables = { openshift_openstack_use_nsupdate: true, my_own: 1, rhsub_pass: "p", rhsub_ak: { secure: "x" } };
  expect(warningsOf(given({ variables }))).toEqual([
    expect.stringMatching(/use_nsupdate is not a variable/),
    expect.stringMatching(/rhsub_pass is a secret in plain text.*--path openshift3\.variables\.rhsub_pass$/),
  ]);
});

test("variables that refer to themselves are refused", () => {
  const { problems } = checkStackFile(`${stackFile(V3)}  shiftyard:openshift3:\n    variables: &a {x: *a, y: *a}\n`);
  expect(lines(problems)).toEqual([expect.stringMatching(/blocks that hold themselves/)]);
});

test("variables keep their types from a file as from Pulumi, and win over the defaults", () => {
  const variables = {
    openshift_cluster_monitoring_operator_install: true,
    openshift_hosted_router_replicas: 2,
    osm_default_node_selector: "",
    openshift_hosted_router_edits: [{ key: "a", value: ["010"] }],
    rhsub_pass: "123456",
  };
  const fromPulumi = checkSettings({ settings: { ...MINIMAL, ...given({ variables }) }, problems: [] }).config;
  for (const config of [configOf(given({ variables })), fromPulumi])
    expect(inventory(config).vars).toMatchObject(variables);
});

test.each([` it's "$HOME" #1 100% \`id\`\n`, "no", "a: b", "{{ 6 * 7 }}", "{% raw %}\n{#"])(
  "the password %j stays text",
  (password) => {
    const config = configOf(
      given({
        registries: [{ host: "quay.io", user: "me", password }],
        identityProviders: [{ ...LDAP, bindPassword: password }],
      }),
    );
    const { oreg_auth_password, openshift_master_identity_providers } = inventory(config).vars;
    const wanted = password.startsWith("{") ? { unsafe: password } : password;
    expect([oreg_auth_password, openshift_master_identity_providers[0].bindPassword]).toEqual([wanted, wanted]);
    expect(secretWords(secretsOf(config))).toEqual([password]);
  },
);

test("logging gets the selectors that the playbooks demand, for the operations cluster too", () => {
  const { vars } = inventory(configOf(given({ logging: true, variables: { openshift_logging_use_ops: true } })));
  const infra = { "node-role.kubernetes.io/infra": "true" };
  expect([vars.openshift_logging_es_nodeselector, vars.openshift_logging_es_ops_nodeselector]).toEqual([infra, infra]);
});

test("render masks the inventory's secrets", () => {
  const settings = {
    registries: [{ host: "quay.io", user: "me", password: "CANARY" }],
    users: { me: "$apr1$CANARY" },
    variables: { rhsub_pass: "CANARY" },
  };
  const config = configOf(given(settings, { proxy: { http: "me:CANARY@proxy:1", https: "me:CANARY@proxy:1" } }));
  const files = renderOpenShift3Files(planOpenShift3(config), secretsOf(config));
  expect(files["inventory.yaml"]).toContain("rhsub_pass: masked");
  expect(JSON.stringify(files)).not.toContain("CANARY");
});

test.each([
  [{ workers: { count: 0 } }, "all-in-one"],
  [{}, "master-infra"],
  [{ infra: { count: 1 } }, "master"],
])("with %j a master is %s", (settings, group) => {
  const { nodes } = inventory(configOf({ ...V3, ...settings })).children;
  expect(nodes.hosts["master-0"].openshift_node_group_name).toBe(`node-config-${group}`);
});
