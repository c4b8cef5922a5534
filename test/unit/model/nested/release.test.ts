// Which releases a nested stack can install.
import { checkStackFile } from "../../../../model/config/stack-file";
import { one } from "../../../support/overrides";
import { errorsOf, stackFile, warningsOf } from "../../../support/stacks";

const OLD = "4.16.0-okd-scos.1";
const guest = (version, nested = {}) => ({ cloud: "gcp", kind: "nested", version, nested, pullSecret: undefined });

test.each([OLD, "4.17.0-okd-scos.0", "4.18.0-okd-scos.10"])("%s cannot install from a live ISO", (version) => {
  expect(errorsOf(guest(version))).toEqual(one(/^version is .* Use OKD 4\.19 or later/));
});

test("nor can a release image that has such a tag", () => {
  const releaseImage = `quay.io/okd/scos-release:${OLD}`;
  expect(errorsOf(guest("4.21.0-okd-scos.9", { releaseImage }))).toEqual(one(/^nested\.releaseImage is 4\.16/));
});

test.each([
  ["4.15.0-0.okd-2024-03-10-010116", {}],
  ["4.19.0-okd-scos.19", {}],
  [OLD, { installer: "bin/openshift-install" }],
  [OLD, { releaseImage: "quay.io/okd/scos-release:4.19.0-okd-scos.19" }],
  [OLD, { releaseImage: "registry.example.com:5000/me/release" }],
])("%s is taken with %j", (version, nested) => expect(errorsOf(guest(version, nested))).toEqual([]));

test("a guest that is installed is not locked out", () => {
  expect(checkStackFile(stackFile(guest(OLD)), { installed: true }).config).toBeDefined();
});

test("the user's own release may need no login for quay.io", () => {
  const own = guest("4.21.9", { releaseImage: "registry.example.com/me/release:fix" });
  expect([errorsOf(own), warningsOf(own)]).toEqual([[], one(/^pullSecret is missing/)]);
  expect(errorsOf(guest("4.21.9"))).toEqual(one(/^pullSecret is missing/));
});
