// Limits of the clouds that only some of their services have.
import { zoneTagsFor } from "../../../../components/clouds/aws/tags";
import { VCPU_QUOTAS, vcpusUnder } from "../../../../model/clouds/aws/instance-types";
import { errorsOf, planOf, V3, warningsOf } from "../../../support/stacks";

test.each([
  [{}, []],
  [{ loadBalancer: { cloud: true } }, [expect.stringMatching(/^tags\.owners has ",", but a load balancer/)]],
  [V3, [expect.stringMatching(/but an IAM role takes only/)]],
])("with %j, a comma in a tag on AWS gives %j", (settings, errors) => {
  expect(errorsOf({ ...settings, tags: { owners: "ann,bob", "cost/centre": "Zürich 1+1" } })).toEqual(errors);
});

test("a zone gets ten tags, with shiftyard's own among them", () => {
  const tags = Object.fromEntries([..."ihgfedcba"].map((key) => [key, "1"]));
  expect(Object.keys(zoneTagsFor(planOf({ tags }), "zone"))).toEqual([..."abcdefgh", "Name", "shiftyard:cluster"]);
});

test.each([
  ["m6i.large", [2, 0, 0, 0]],
  ["c7g.12xlarge", [48, 0, 0, 0]],
  ["i4i.xlarge", [4, 0, 0, 0]],
  ["r6i.8xlarge", [32, 0, 0, 0]],
  ["g5.xlarge", [0, 4, 0, 0]],
  ["g6e.48xlarge", [0, 192, 0, 0]],
  ["p4d.24xlarge", [0, 0, 96, 0]],
  ["x2iedn.2xlarge", [0, 0, 0, 8]],
  ["inf2.xlarge", [0, 0, 0, 0]],
])("%s takes %j of the quotas of standard, G, P and X instances", (type, vcpus) => {
  expect(VCPU_QUOTAS.map((quota) => vcpusUnder(quota, type))).toEqual(vcpus);
});

test("on GCP the longest name of a volume must fit", () => {
  const withPool = (name) =>
    errorsOf({ cloud: "gcp", gcp: { prefix: "p".repeat(40) }, pools: { [name]: { dataVolumes: { sizeGb: 10 } } } });
  expect([withPool("a".repeat(13)), withPool("a".repeat(15))]).toEqual([
    [],
    [expect.stringContaining("of 65 characters")],
  ]);
});

test("a new network on OpenStack should name its resolvers", () => {
  const warns = (more) =>
    warningsOf({ cloud: "openstack", openstack: { externalNetwork: "public" }, ...more })
      .join()
      .includes("resolvers");
  expect([{}, { network: { resolvers: ["192.0.2.53"] } }, { dns: { servers: ["192.0.2.53"] } }].map(warns)).toEqual([
    true,
    false,
    false,
  ]);
});
