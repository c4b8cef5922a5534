import { screenEdits } from "../../../../model/config/unreviewed";
import { renderAccess } from "../../../../model/render/access";
import { configOf, errorsOf, planOf, V3, warningsOf } from "../../../support/stacks";

const ENCRYPTED = { secure: "v1:unreadable" };
const htpasswd = `ann:$2y$05$${"a".repeat(53)}`;
const oidc = { issuer: "https://sso.example.com", clientId: "ocp", clientSecret: ENCRYPTED };
const withGroups = { ...oidc, groupClaims: ["groups"] };

test.each([
  {},
  { admins: ["ann"] },
  { htpasswd },
  { htpasswd: ENCRYPTED },
  { htpasswd, admins: ["bob"] },
  { htpasswd, adminGroups: ["ops"] },
  { oidc, adminGroups: ["ops"] },
  { oidc: withGroups },
])("kubeadmin is not removed while no other administrator can log in: %j", (login) => {
  expect(errorsOf({ login })).toEqual([]);
  expect(errorsOf({ login: { ...login, kubeadmin: false } })).toEqual([
    expect.stringMatching(/^login\.kubeadmin is false, but no other administrator can log in/),
  ]);
});

test.each([
  { htpasswd, admins: ["bob", "ann"] },
  { htpasswd: ENCRYPTED, admins: ["ann"] },
  { oidc, admins: ["ann"] },
  { oidc: withGroups, adminGroups: ["ops"] },
])("kubeadmin may go: %j", (login) => {
  expect(errorsOf({ login: { ...login, kubeadmin: false } })).toEqual([]);
});

test("groups are bound beside the users, and alone", () => {
  const subjectsOf = (login) =>
    renderAccess(planOf(), configOf({ login })).objects.flatMap(({ subjects }) =>
      subjects.map(({ kind, name }) => `${kind} ${name}`),
    );
  expect(subjectsOf({ admins: ["ann"], adminGroups: "Site Ops, db" })).toEqual([
    "User ann",
    "Group Site Ops",
    "Group db",
  ]);
  expect(subjectsOf({ adminGroups: ["ops"] })).toEqual(["Group ops"]);
});

test.each(["system:authenticated", "/ops"])("the group %s is refused", (group) => {
  expect(errorsOf({ login: { adminGroups: [group] } })).toEqual([expect.stringMatching(/^login\.adminGroups/)]);
});

test("groups that no claim would fill get a warning", () => {
  expect(warningsOf({ login: { oidc, adminGroups: ["ops"] } })).toEqual([expect.stringContaining("groupClaims")]);
  expect(warningsOf({ login: { oidc: withGroups, adminGroups: ["ops"] } })).toEqual([]);
});

test.each([{ manifests: ["day2"] }, { etcdEncryption: true }, { login: { adminGroups: ["ops"] } }])(
  "%j is refused on 3.11 and in a nested stack",
  (settings) => {
    expect(errorsOf({ ...V3, ...settings }).join()).toMatch(/does not apply to 3\.11/);
    expect(errorsOf({ cloud: "gcp", kind: "nested", ...settings }).join()).toMatch(/does not apply to a nested stack/);
  },
);

test("an unreviewed edit may not name manifests, which are files of the machine that previews it", () => {
  const free = { "shiftyard:etcdEncryption": "true", "shiftyard:login": { adminGroups: ["ops"], kubeadmin: "false" } };
  expect(screenEdits({ config: {} }, { config: { ...free, "shiftyard:manifests": ["secrets.yaml"] } })).toEqual({
    file: { config: free },
    withheld: ["manifests"],
  });
});
