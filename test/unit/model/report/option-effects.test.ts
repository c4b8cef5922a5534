import { reportOn } from "../../../../model/report";
import { sentenceOf } from "../../../../model/report/changes";
import { readPreview } from "../../../../model/report/preview";
import { preview, step } from "../../../support/previews";

const [A, B] = ["sg-0000000a", "sg-0000000b"];
const GCP = { cloud: "gcp" };
const OPENSTACK = { cloud: "openstack", openstack: { externalNetwork: "public" } };

function reportOf(cloud, type, key, input, [old, wanted], more = {}) {
  const states = { oldState: { inputs: { [input]: old } }, newState: { inputs: { [input]: wanted, ...more } } };
  const [from, to] = [old, wanted].map((value) => ({ ...cloud, workers: { [key]: value } }));
  return reportOn(readPreview(preview([step("update", type, "worker-0", states)], { from, to })));
}

test.each([
  [{}, "aws:ec2/networkInterface:NetworkInterface", "securityGroups", "securityGroups", [[A], [A, B]], "safe"],
  [{}, "aws:ec2/networkInterface:NetworkInterface", "securityGroups", "securityGroups", [[A], [B]], "disruptive"],
  [{}, "machine", "instanceProfile", "iamInstanceProfile", [undefined, "db"], "safe"],
  [{}, "machine", "instanceProfile", "iamInstanceProfile", ["web", "db"], "disruptive"],
  [GCP, "gcp:compute/instance:Instance", "networkTags", "tags", [["web"], ["web", "db"]], "safe"],
  [OPENSTACK, "openstack:networking/port:Port", "securityGroups", "securityGroupIds", [["a"], ["a", "b"]], "safe"],
])("on %j, %s takes %s with no restart: %s %j is %s", (cloud, type, key, input, values, level) => {
  const { changes, drift } = reportOf(cloud, type, key, input, values);
  expect([drift, ...changes.map((change) => `${change.level}: ${sentenceOf(change)}`)]).toEqual([
    false,
    expect.stringMatching(`^${level}: changes the [a-z ]+ of worker-0, with no restart`),
  ]);
});

test("a resize that comes with a new profile is still a restart", () => {
  const resized = { instanceType: "m6i.4xlarge" };
  const { changes } = reportOf({}, "machine", "instanceProfile", "iamInstanceProfile", [undefined, "db"], resized);
  expect(changes.map((change) => sentenceOf(change))).toEqual([expect.stringMatching(/restarts worker-0 to resize/i)]);
});
