// Values that Pulumi would change on their way in. The readings were observed with `pulumi config --json`.
import { load } from "js-yaml";
import { plainValue } from "../../../../model/config/plain-values";
import { writePulumiFile } from "../../../../model/config/pulumi-file";
import { checkStackFile } from "../../../../model/config/stack-file";
import { errorsIn } from "../../../../model/problems";
import { planAndRender } from "../../../../model/render";
import { starterConfig } from "../../../../model/starter";
import { lines, stackFile, V3 } from "../../../support/stacks";

const fileWith = (line, settings = {}) => `${stackFile(settings)}  shiftyard:${line}\n`;
const errors = (...args) => lines(errorsIn(checkStackFile(fileWith(...args)).problems));
const config = (...args) => checkStackFile(fileWith(...args)).config;

test.each([
  ...Object.entries({ "0123": 83, "089": 89, "0o17": 15, "-0o17": -15, "0X1f": 31, "0b11": 3, "00": 0, "-0": 0 }),
  ...Object.entries({ "1_000": 1000, "1__0": 10, "-_7": -7, "+5": 5, "1.10": 1.1, "1.": 1, "-.5": -0.5, "1E3": 1000 }),
  ...Object.entries({ True: true, FALSE: false, "0.1234567890123456789": 0.12345678901234568 }),
  ["2024-1-1", "2024-01-01 00:00:00 +0000 UTC"],
  ["2024-01-01T10:00:00Z", "2024-01-01 10:00:00 +0000 UTC"],
])("Pulumi reads %s as %j", (text, value) => {
  expect(plainValue(text)).toBe(value);
});

test.each(
  "tRUE yes No on n _1 ._5 .1_ 12:30 1e400 12e345678 2024-02-30 2024-13-01 2024-01-01T10:00:00 0xFFFFFFFFFFFFFFFFF 4.20.33".split(
    " ",
  ),
)("Pulumi leaves %s as it is", (text) => {
  expect(plainValue(text)).toBe(text);
});

test("each tag that would change is refused, with both ways out", () => {
  expect(errors("tags: {costCentre: 0123, release: 1.10, backup: True, team: platform}")).toEqual([
    'tags.costCentre is 0123, which Pulumi reads as 83. Write "0123" in quotes, or 83 if you mean that.',
    'tags.release is 1.10, which Pulumi reads as 1.1. Write "1.10" in quotes, or 1.1 if you mean that.',
    'tags.backup is True, which Pulumi reads as true. Write "True" in quotes, or true if you mean that.',
  ]);
});

test.each([
  ["tags: {expires: 2027-01-01}", /^tags\.expires is 2027-01-01, which .* "2027-01-01 00:00:00 \+0000 UTC"\. Write/],
  ["tags: {0123: a}", /^tags\.0123 has the name 0123, which Pulumi reads as 83/],
  ["pools: {gpu: {labels: {cuda: 12.0}}}", /^pools\.gpu\.labels\.cuda is 12\.0, which Pulumi reads as 12\./],
  ["nodes: {sysctls: {kernel.sysrq: 0x10}}", /is 0x10, which Pulumi reads as 16/],
  ["nodes: {sysctls: {kernel.shmmax: 18446744073692774399}}", /reads as 18446744073692774000/],
  ["nodes: {kernelArguments: [nosmt, 1e3]}", /^nodes\.kernelArguments\[1\] is 1e3, which/],
  ["login: {admins: [me, 1e3]}", /^login\.admins\[1\] is 1e3, which Pulumi reads as 1000/],
  ["workers: {count: 010}", /^workers\.count is 010, but must be a plain whole number/],
  ["version: 4.20", /^version is 4\.20, but must be an exact release/, { version: undefined }],
  [
    "openshift3: {variables: {openshift_master_audit_config: [{mode: 0644}]}}",
    /openshift_master_audit_config\[0\]\.mode is 0644, which .* 420/,
    V3,
  ],
  [
    "openshift3: {variables: {openshift_master_audit_config: 3.10}}",
    /openshift_master_audit_config is 3\.10, which Pulumi reads as 3\.1\./,
    V3,
  ],
])("%s is refused", (line, message, settings = {}) => {
  expect(errors(line, settings)).toEqual([expect.stringMatching(message)]);
});

test.each([
  ["tags: {a: '0123', b: \"1.10\", c: !!str True}", { tags: { a: "0123", b: "1.10", c: "True" } }],
  ["tags: {a: 123, b: 1.5, c: true, d: yes, 5: e}", { tags: { a: "123", b: "1.5", c: "true", d: "yes", 5: "e" } }],
  ["tags: {secure: 'yes', team: a}", { tags: { secure: "yes", team: "a" } }],
  [`tags: '{"release": 1.10}'`, { tags: { release: "1.10" } }],
  [
    "nodes: {sysctls: {kernel.shmall: 9223372036854775807}}",
    { nodes: { sysctls: { "kernel.shmall": "9223372036854775807" } } },
  ],
  ["nfs: {enabled: True, sizeGb: 1_000}", { nfs: { enabled: true, sizeGb: 1000 } }],
  ["workers: {count: 3.0}", { workers: { count: 3 } }],
])("%s arrives with its meaning, and passes", (line, wanted) => {
  expect(config(line)).toMatchObject(wanted);
});

test.each([
  ["openshift3: {registries: [{host: quay.io, user: me, password: 0123456}]}", V3],
  ["openshift3: {variables: {rhsub_pass: 0123456}}", V3],
  ["bastion: {subscription: {organization: me, activationKey: 0123456}}", {}],
])("the secret in %s is refused, and not shown", (line, settings) => {
  const found = errors(line, settings).join("\n");
  expect(found).toContain("has no quotes, and Pulumi reads it as something else");
  expect(found).not.toMatch(/0123456|42798/);
});

test("an installed cluster keeps a fixed key as it was read, and must still mend any other", () => {
  const named = fileWith("name: 0123", { name: undefined });
  expect(checkStackFile(named).config).toBeUndefined();
  expect(checkStackFile(named, { installed: true }).config.name).toBe("83");
  expect(checkStackFile(fileWith("tags: {a: 0123}"), { installed: true }).config).toBeUndefined();
});

test("in an inventory, a quoted value is text and a plain one has its type", () => {
  const given = config(
    `openshift3:
    variables:
      osm_api_server_args: {max-requests-inflight: ["300"]}
      openshift_storageclass_parameters: {encrypted: "true", secure: true}
      openshift_hosted_router_replicas: 1
      openshift_master_audit_config: [True, "False", 0.5, "0644", ~]
    identityProviders:
      - {name: "1", kind: GitHubIdentityProvider, clientID: "12345", clientSecret: {secure: x}, login: true}`,
    V3,
  );
  const { vars } = load(planAndRender(given).files["inventory.yaml"]).OSEv3;
  expect(vars).toMatchObject({
    osm_api_server_args: { "max-requests-inflight": ["300"] },
    openshift_storageclass_parameters: { encrypted: "true", secure: true },
    openshift_hosted_router_replicas: 1,
    openshift_master_audit_config: [true, "False", 0.5, "0644", null],
    openshift_master_identity_providers: [{ name: "1", clientID: "12345", login: true }],
  });
});

test.each(["2024-1-1", "1_000", "0123"])("init puts the answer %s in quotes", (network) => {
  expect(writePulumiFile(starterConfig("openstack", { network }))).toContain(`externalNetwork: '${network}'`);
});
