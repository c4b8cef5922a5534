// The capabilities in install.overrides.
import { one, overrideErrors, overrideWarnings } from "../../../support/overrides";
import { pullSecret } from "../../../support/stacks";

const capabilities = (set, added = "") =>
  `capabilities: { baselineCapabilitySet: ${set}, additionalEnabledCapabilities: [${added}] }`;

test.each([
  ["4.21.9", "None", "Ingress, ImageRegistry, marketplace", /OperatorLifecycleManager, which marketplace needs/],
  ["4.21.9", "v4.14", "Ingress", /OperatorLifecycleManager, which marketplace needs/],
  ["4.21.9", "vCurrent", "Consol", /Capabilities\[0\] is "Consol", .* Did you mean "Console"/],
  ["5.3.0", "vCurrent", "console", /Did you mean "Console"/],
  ["4.21.9", "None", "Ingress, Console", /ImageRegistry, which is put on NFS/],
  ["4.14.9", "v4.13", "", /ImageRegistry, which is put on NFS/],
  ["4.21.9", "None", "ImageRegistry, Console", /Ingress, which the installer needs/],
  ["4.16.0", "v4.15", "", /Ingress, which the installer needs/],
  ["5.0.1", "v4.15", "", /Ingress, which the installer needs/],
  ["4.16.0", "None", "Ingress, ImageRegistry, baremetal", /MachineAPI, which baremetal needs/],
  ["4.15.9", "vCurrent", "Ingress", /is Ingress, which needs 4\.16 or later/],
  ["4.17.9", "v4.18", "", /is v4\.18, which needs 4\.18 or later/],
  ["4.21.9", "v4.21", "", /is "v4\.21", which 4\.21\.9 does not know/],
  ["4.21.9", "none", "", /Did you mean "None"/],
  ["4.21.9", "null", "Console", /baselineCapabilitySet is missing/],
])("%s refuses the set %s with [%s]", (version, set, added, message) => {
  expect(overrideErrors(capabilities(set, added), version)).toEqual(one(message));
});

test.each([
  ["4.14.9", "None", "ImageRegistry, marketplace"],
  ["4.14.9", "v4.14", ""],
  ["4.15.9", "None", "ImageRegistry"],
  ["4.17.0", "None", "Ingress, ImageRegistry, baremetal"],
  ["4.21.9", "v4.16", "OperatorLifecycleManagerV1"],
  ["4.21.9", "v4.11", "Ingress, ImageRegistry, OperatorLifecycleManager"],
  ["5.0.1", "vCurrent", "ClusterAPI"],
  ["5.3.0", "v5.2", "SomethingNew"],
])("%s takes the set %s with [%s]", (version, set, added) => {
  expect(overrideErrors(capabilities(set, added), version)).toEqual([]);
});

test("without NFS the image registry may be left out", () => {
  expect(overrideErrors(capabilities("None", "Ingress"), "4.21.9", { nfs: { enabled: false } })).toEqual([]);
});

test("keys count in any case, as they do for the installer", () => {
  const overrides = "capabilities: { BaselineCapabilitySet: None, additionalenabledcapabilities: [Ingress] }";
  expect(overrideErrors(overrides)).toEqual(one(/leaves out the capability ImageRegistry/));
});

test("a cluster without Insights is not warned of its uploads", () => {
  const auths = ["quay.io", "cloud.openshift.com"].map((name) => JSON.parse(pullSecret("a:b", name)).auths);
  const site = {
    proxy: { https: "proxy.example.com" },
    pullSecret: JSON.stringify({ auths: Object.assign(...auths) }),
  };
  const warnings = (added) => overrideWarnings(capabilities("None", added), "4.21.9", site).join();
  expect(warnings("Ingress, ImageRegistry, Insights")).toContain("insights would degrade");
  expect(warnings("Ingress, ImageRegistry")).not.toContain("insights");
});
