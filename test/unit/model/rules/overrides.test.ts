// The values in install.overrides, held against what each release's installer takes.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { schemaFaults } from "../../../../lab/openshift/installer/validate";
import { INSTALL_CONFIG_CRD, INSTALLER_DATA } from "../../../../lab/places";
import { checkStackFile } from "../../../../model/config/stack-file";
import { planAndRender } from "../../../../model/render";
import { one, overrideErrors, overrideWarnings } from "../../../support/overrides";
import { configOf, errorsOf, stackFile } from "../../../support/stacks";

const OKD_22 = "4.22.0-okd-scos.10";
const source = (name, more = "") => `imageDigestSources: [{ source: "${name}", mirrors: [a.example.com/b], ${more} }]`;
const installConfigOf = (overrides, more = {}) =>
  load(planAndRender(configOf({ install: { overrides }, ...more })).files["install-config.yaml"]);

test.each([
  ["featureSet: TechPreview", /featureSet is "TechPreview", .* Did you mean "TechPreviewNoUpgrade"/],
  ["featureSet: Default", /Known there: TechPreviewNoUpgrade, CustomNoUpgrade, DevPreviewNoUpgrade\.$/],
  ["featureSet: constructor", /does not know/],
  ["featureSet: techpreviewnoupgrade", /Did you mean/, "5.3.0"],
  ["featureSet: DevPreviewNoUpgrade", /needs 4\.16 or later/, "4.15.9"],
  ["featureSet: LatencySensitive", /ended with 4\.15/, "4.16.0"],
  ["featureSet: OKD", /needs OKD 4\.22 or later/, "4.22.9"],
  ["featureSet: [CustomNoUpgrade]", /is a list, but must be one value/],
  ["featureSet: 'CustomNoUpgrade '", /has a space/],
  ["featureGates: [A=true]", /needs featureSet: CustomNoUpgrade/],
  ["featureSet: CustomNoUpgrade\nfeatureGates: [A=yes]", /featureGates\[0\] is "A=yes"/],
  ["featureSet: CustomNoUpgrade\nfeatureGates: [A]", /must look like NAME=true/],
  ["featureSet: CustomNoUpgrade\nfeatureGates: { A: true }", /featureGates must be a list/],
  ["cpuPartitioningMode: Allnodes", /cpuPartitioningMode is "Allnodes", .* Did you mean "AllNodes"/],
  ["additionalTrustBundlePolicy: ProxyOnly", /Did you mean "Proxyonly"/],
  ["controlPlane: { hyperthreading: false }", /controlPlane\.hyperthreading .* must be Enabled or Disabled/, "5.3.0"],
  ["compute: [{ hyperthreading: disabled }]", /compute\[0\]\.hyperthreading .* Did you mean "Disabled"/],
  ["compute: [{ name: edge }]", /compute\[0\]\.name is "edge", but must be worker/],
  ["osImageStream: rhel-10", /needs OpenShift 4\.22 or later/],
  ["osImageStream: rhel-10", /only a preview/, "4.22.9"],
  ["osImageStream: rhel-10", /needs OpenShift/, "5.0.0-okd-scos.6"],
  ["osImageStream: rhel10", /Did you mean "rhel-10"/, "4.22.9"],
  [
    "imageDigestSources:\n- mirrors:\n- mirrors: [a.example.com/b]\n  source: c.example.com/d",
    /^install\.overrides\.imageDigestSources\[0\]\.source is missing/,
  ],
  ["imageDigestSources: { source: quay.io/a }", /must be a list/],
  ["imageDigestSources: [quay.io/a]", /\[0\] must be a block of the keys source, mirrors/],
  ["imageDigestSources: [null]", /\[0\] must be a block/],
  ["imageDigestSources: [{ source: quay.io/a, mirrors: b.example.com/c }]", /mirrors must be a list/],
  ["imageDigestSources: [{ source: quay.io/a, mirrors: [null] }]", /mirrors\[0\] is missing/],
  ["imageDigestSources: [{ source: quay.io/a, mirrors: [b.example.com/c:1] }]", /mirrors\[0\] .* with no tag/],
  ["imageDigestSources: [{ source: quay.io/a, mirror: [b.example.com/c] }]", /unknown key\. Did you mean "mirrors"/],
  ["imageDigestSources: [{ source: quay.io/a, sourcePolicy: NeverContactSource }]", /has no mirrors/],
  [source("quay.io/a", "sourcePolicy: Never"), /Did you mean "NeverContactSource"/],
])("%j is refused with %s", (overrides, message, version = "4.21.9") => {
  expect(overrideErrors(overrides, version)).toEqual(one(message));
});

test.each([
  ["# nothing yet"],
  ["networking:\ncompute:\ncapabilities:\nfeatureSet: ''\nimageDigestSources:\nfeatureGates: []"],
  ["controlPlane: { name: master, hyperthreading: Disabled }\ncompute: [{ name: worker, hyperthreading: Enabled }]"],
  ["featureSet: LatencySensitive", "4.15.9"],
  ["featureSet: OKD", OKD_22],
  ["featureSet: CustomNoUpgrade\nfeatureGates: [A=true, B=False, C=1, D=f]"],
  ["osImageStream: rhel-9", "4.20.33"],
  ["osImageStream: rhel-10", "5.0.1"],
  ["osImageStream: rhel-10\nfeatureSet: TechPreviewNoUpgrade", "4.22.9"],
  ["osImageStream: rhel-10\nfeatureSet: CustomNoUpgrade\nfeatureGates: [OSStreams=true]", "4.22.9"],
  ["osImageStream: centos-10", "5.0.0-okd-scos.6"],
  ["imageDigestSources: [{ Source: quay.io/a, mirrors: null }]"],
  [source("quay.io/a", "sourcePolicy: NeverContactSource")],
])("%j is taken without a remark", (overrides, version = "4.21.9") => {
  expect([...overrideErrors(overrides, version), ...overrideWarnings(overrides, version)]).toEqual([]);
});

test.each([
  ["featureSet: NextPreview", "5.3.0", /shiftyard does not know in 5\.3\.0/],
  ["osImageStream: rhel-11", "5.3.0", /shiftyard does not know/],
  [source("quay.io/a", "weight: 1"), "5.3.0", /weight unknown key/],
  [source("quay.io/a", "sourcePolicy: NeverContactSource"), "4.20.33", /may ignore it/],
])("%j may work with %s, and is only warned of", (overrides, version, message) => {
  expect([overrideErrors(overrides, version), overrideWarnings(overrides, version)]).toEqual([[], one(message)]);
});

describe("a mirror's source", () => {
  const SOUND = ["registry:5000/a/b", "localhost/a", "10.0.0.5:5000/a__b/c--d.e", "docker.io/library/nginx"];
  const UNSOUND = ["quay.io/a:1", `quay.io/a@sha256:${"0".repeat(64)}`, "quay.io/A", "quay.io/a..b", "-a.io/b", "a/b"];

  test.each([...SOUND, "quay.io", "registry.example.com:5000", "Quay.io/a"])("can be %s", (name) => {
    expect(overrideErrors(source(name))).toEqual([]);
  });

  test.each([...UNSOUND, "https://quay.io/a", "quay.io/a/", "*.redhat.io", "docker.io/nginx"])("is not %s", (name) => {
    expect(overrideErrors(source(name))).toEqual(one(/source is .* must be a registry or a repository's full name/));
  });

  test("and mirror.repository follow one grammar", () => {
    const isTaken = (repository) => errorsOf({ mirror: { repository } }).length === 0;
    expect([...SOUND, ...UNSOUND].filter(isTaken)).toEqual(SOUND);
  });
});

test("a blank key leaves what shiftyard sets", () => {
  const mirror = { repository: "registry.example.com/ocp" };
  const blank = "imageDigestSources:\ncontrolPlane:\ncompute: [{ name: }]\nnetworking: { networkType: '' }";
  expect(installConfigOf(blank, { mirror })).toEqual(installConfigOf(undefined, { mirror }));
});

test("a cluster that is installed is only warned, also of what its later release no longer takes", () => {
  const overrides = `featureSet: LatencySensitive
capabilities: { baselineCapabilitySet: v4.14, extra: 1 }
networking: { networkType: OpenShiftSDN }`;
  for (const text of [overrides, "cpuPartitioningMode: Allnodes"]) {
    const file = stackFile({ version: "4.16.9", install: { overrides: text } });
    expect(checkStackFile(file).config).toBeUndefined();
    expect(checkStackFile(file, { installed: true }).config.install.overrides).toEqual(load(text));
  }
});

const definition = join(INSTALLER_DATA, INSTALL_CONFIG_CRD);

(existsSync(definition) ? test : test.skip)("every choice in the schema of 4.15's installer is taken", () => {
  const { properties } = load(readFileSync(definition, "utf8")).spec.versions[0].schema.openAPIV3Schema;
  const { baselineCapabilitySet, additionalEnabledCapabilities } = properties.capabilities.properties;
  const all = additionalEnabledCapabilities.items.enum;
  const choices = (key, { enum: values }) => values.map((value) => ({ [key]: value }));
  const cases = [
    ...["additionalTrustBundlePolicy", "cpuPartitioningMode"].flatMap((key) => choices(key, properties[key])),
    ...choices("hyperthreading", properties.controlPlane.properties.hyperthreading).map((pool) => ({
      controlPlane: pool,
      compute: [pool],
    })),
    ...choices("baselineCapabilitySet", baselineCapabilitySet).map((set) => ({
      capabilities: { ...set, additionalEnabledCapabilities: all },
    })),
  ];
  expect(cases.length).toBeGreaterThan(10);
  for (const overrides of cases) {
    expect(schemaFaults(installConfigOf(JSON.stringify(overrides), { version: "4.15.9" }), definition)).toEqual([]);
  }
});
