import { dump } from "js-yaml";
import { holdsSecret } from "../../../../model/config/find-secrets";
import { planAndRender } from "../../../../model/render";
import { secretsOf, secretWords } from "../../../../model/secrets";
import { imported } from "../../../support/imports";
import { configOf, V3, warningsOf } from "../../../support/stacks";

const NAME = "openshift_cluster_monitoring_operator_alertmanager_config";
const settingsWith = (value) => ({ ...V3, openshift3: { variables: { [NAME]: value } } });
const importOf = (value) => imported({ "OSEv3.yml": dump({ [NAME]: value }) });
const plainTextWarnings = (value) => warningsOf(settingsWith(value)).filter((line) => line.includes("plain text"));

const RECEIVERS = [
  { pagerduty_configs: [{ service_key: "hush-hush" }] },
  { pagerduty_configs: [{ routing_key: "hush-hush" }] },
  { slack_configs: [{ api_url: "https://chat.example.com/T0/hush-hush" }] },
  { webhook_configs: [{ url: "https://alerts.example.com/hush-hush" }] },
  { email_configs: [{ auth_password: "hush-hush" }] },
  { pushover_configs: [{ user_key: "hush-hush" }] },
  { env: [{ name: "DB_PASSWORD", value: "hush-hush" }] },
  { headers: { Authorization: "Basic hush-hush" } },
  { user: { "client-key-data": "hush-hush" } },
];

test.each([
  ...RECEIVERS.flatMap((receiver) => [receiver, dump(receiver), JSON.stringify(receiver)]),
  "https://hooks.chat.example.com/services/T0/B0/hush-hush",
  "https://example.com/api/webhooks/1/hush-hush",
  "https://files.example.com/a?sv=1&sig=hush-hush",
  "https://hush-hush@git.example.com/a.git",
  "--log-driver=splunk --log-opt splunk-token=hush-hush",
  "--user me --password hush-hush",
  "<match **>\n  shared_key hush-hush\n</match>",
  "<password>hush-hush</password>",
  "me:$2y$05$hush.hush.hush",
  `${btoa("-----BEGIN RSA PRIVATE KEY-----")}hush`,
])("import, check and render all know the secret in %j", async (value) => {
  const { stackFile, text } = await importOf(value);
  expect(stackFile + text).not.toContain("hush");
  expect(text).toContain(`pulumi config set --secret --path`);
  expect(plainTextWarnings(value)).toEqual([expect.stringContaining(NAME)]);
  expect(JSON.stringify(planAndRender(configOf(settingsWith(value))).files)).not.toContain("hush");
});

test.each([
  "route:\n  receiver: mail\nreceivers:\n- name: mail\n  email_configs:\n  - to: ops@example.com\n",
  "registry.example.com:5000/a@sha256:00",
  "--feature-gates=BoundServiceAccountToken=true --tls-private-key-file=/etc/a",
  "mailto:ops@example.com",
  { ValidatingAdmissionWebhook: { configuration: { kind: "DefaultAdmissionConfig" } } },
  { rules: [{ users: ["system:kube-proxy"] }], gpgkey: "https://example.com/a", topologyKey: "zone" },
  { tolerations: [{ key: "infra", value: "reserved" }], use_token: true },
])("none of them takes %j for one", async (value) => {
  expect((await importOf(value)).settings.openshift3.variables[NAME]).toEqual(value);
  expect(plainTextWarnings(value)).toEqual([]);
});

test("a text whose secret comes from a template is asked for as a secret", async () => {
  const { gaps } = await importOf("receivers:\n- service_key: {{ vault_pager }}\n");
  expect(gaps).toContainEqual(expect.objectContaining({ path: ["openshift3", "variables", NAME], secret: true }));
});

test.each([
  ["a list of words", "dns_forwarders"],
  ["a file's name", "pull_secret_file"],
])("a secret stays known in a text that is read as %s", async (_, name) => {
  const { stackFile, text } = await imported({ "var.tfvars": `${name} = "token: hush"` });
  expect(stackFile + text).not.toContain("hush");
});

test("the logs mask a secret that was printed without the text around it", () => {
  const config = configOf(settingsWith("receivers:\n- service_key: 'hush-hush'\n"));
  expect(secretWords(secretsOf(config))).toContain("hush-hush");
});

test.each(["a:", "a-", " ", "http://"])("a megabyte of %j is searched quickly", (piece) => {
  const started = process.cpuUsage();
  expect(holdsSecret(piece.repeat(2 ** 20 / piece.length))).toBe(false);
  expect(process.cpuUsage(started).user / 1e6).toBeLessThan(10);
});
