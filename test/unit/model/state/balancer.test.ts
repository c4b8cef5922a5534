// The move to the cloud's load balancer and the PROXY protocol: their plans, refusals and reports.
import { planCluster } from "../../../../model/plan";
import { whileMoving, withMove } from "../../../../model/plan/balancer-move";
import { planAndRender } from "../../../../model/render";
import { renderServices } from "../../../../model/render/services";
import { reportOn } from "../../../../model/report";
import { toJson } from "../../../../model/report/json";
import { readPreview } from "../../../../model/report/preview";
import { moveProblems } from "../../../../model/state/balancer";
import { planOperations } from "../../../../model/state/operations";
import { preview, step } from "../../../support/previews";
import { configOf, errorsOf, lines, V3, warningsOf } from "../../../support/stacks";

const CLOUD = { loadBalancer: { cloud: true } };
const PROXY = { loadBalancer: { proxyProtocol: true } };
const ZONE = { dns: { publicZone: "example.com" } };
const OPENSTACK = { cloud: "openstack", openstack: { externalNetwork: "public" } };
const FACTS = { fixed: {}, attempt: "now", bastion: { public: "192.0.2.1", private: "10.0.0.16" } };

function moving(settings) {
  const config = configOf({ ...CLOUD, ...settings });
  return { config, plan: withMove(planCluster(config), config, FACTS) };
}

test("the bastion's DNS server and firewall keep to HAProxy until the move's own steps", () => {
  const { plan } = moving({ ...ZONE, ...OPENSTACK, openstack: { ...OPENSTACK.openstack, securityGroups: false } });
  const addresses = {
    ...Object.fromEntries(plan.machines.map((one) => [one.name, one.address])),
    "load-balancer": "10.0.0.18",
  };
  const [meanwhile, after] = [whileMoving(plan), plan].map((stage) => {
    const files = renderServices(stage, { addresses, macs: {} });
    const zone = files["zones/ocp.example.com.zone"];
    return [/api-int\S+ IN A (\S+)/.exec(zone)[1], files["firewalld.xml"].includes('"6443"'), "haproxy.cfg" in files];
  });
  expect([meanwhile, after]).toEqual([
    ["10.0.0.16", true, true],
    ["10.0.0.18", false, false],
  ]);
});

test.each([
  ["a wildcard domain", { ...OPENSTACK, baseDomain: "nip.io" }, {}, false, /under nip.io every name holds the address/],
  ["an existing load balancer", { ...OPENSTACK, ...ZONE }, {}, true, /First remove loadBalancer.address/],
  ["a stopped cluster", ZONE, { stopped: true }, false, /needs nodes that run/],
])("%s cannot move", (_, settings, last, wasExisting, message) => {
  const { config, plan } = moving(settings);
  const operations = planOperations(plan, undefined, "now");
  const found = moveProblems(plan, config, { ...operations, last: { ...operations.next, ...last } }, wasExisting);
  expect(lines(found)).toEqual([expect.stringMatching(message)]);
});

test.each([
  [{ loadBalancer: { recordsMoved: true } }, /^loadBalancer.recordsMoved is for a move/],
  [{ ...ZONE, loadBalancer: { cloud: true, recordsMoved: true } }, /is for records that you publish/],
  [{ ...V3, ...PROXY }, /^loadBalancer.proxyProtocol does not apply to 3.11/],
  [{ ...V3, loadBalancer: { recordsMoved: true } }, /^loadBalancer.recordsMoved does not apply to 3.11/],
  [{ cloud: "gcp", kind: "nested", ...PROXY }, /^loadBalancer.proxyProtocol does not apply to a nested stack/],
])("check refuses %j", (settings, message) => {
  expect(errorsOf(settings)).toEqual([expect.stringMatching(message)]);
});

test("behind an existing load balancer the PROXY protocol is the user's to send, and check says so", () => {
  const settings = { ...OPENSTACK, loadBalancer: { address: "10.9.9.9", proxyProtocol: true } };
  expect(errorsOf(settings)).toEqual([]);
  expect(warningsOf(settings)).toContainEqual(expect.stringMatching(/Make 10.9.9.9 send the PROXY header/));
});

test.each([
  ["one bastion", {}],
  ["two", { ...OPENSTACK, bastion: { count: 2 } }],
])("the HAProxy of %s sends the header to the routers alone, and only if asked", (_, settings) => {
  const portsWithHeader = (more) => {
    const text = planAndRender(configOf({ ...settings, ...more })).files["haproxy.cfg"];
    return [...new Set([...text.matchAll(/:(\d+) .*send-proxy-v2/g)].map(([, port]) => port))];
  };
  expect([portsWithHeader({}), portsWithHeader(PROXY)]).toEqual([[], ["80", "443"]]);
});

describe("the report", () => {
  const RECORD = "aws:route53/record:Record";
  const keepers = { attempt: "04da6b54-80e4-46f7-96ec-b56ff0331ba9" };
  const MOVE = [
    step("create", "random", "balancer-ready", { newState: { inputs: { keepers } } }),
    ...["balancer-ready", "balancer-retire"].map((name) => step("create", "step", name)),
    step("create", "aws:lb/loadBalancer:LoadBalancer", "balancer-inner"),
    step("create", "aws:lb/targetGroupAttachment:TargetGroupAttachment", "master-0-api-inner"),
    step("update", RECORD, "api-public"),
    step("create", "command:local:Command", "api-moved-rfc2136"),
    step("delete", "command:local:Command", "api-rfc2136"),
    step("delete", "rule", "bastion-6443-from-nodes"),
  ];
  const report = (steps, from, to) => JSON.parse(toJson(reportOn(readPreview(preview(steps, { from, to })))));

  test("calls a move safe, and says what happens", () => {
    const { verdict, drift, changes } = report(MOVE, {}, CLOUD);
    expect([verdict, drift]).toEqual(["safe", false]);
    expect(changes.map(({ summary }) => summary).join()).toMatch(/points the DNS.*moves the API.*stops the bastion's/);
  });

  test("still warns of a rule that goes for another reason", () => {
    expect(report(MOVE, {}, { ...CLOUD, adminCidrs: ["203.0.113.0/24"] }).verdict).toBe("disruptive");
  });

  test.each([
    [{}, PROXY, "disruptive"],
    [PROXY, {}, "disruptive"],
    [PROXY, PROXY, "safe"],
  ])("calls the step from %j to %j %s", (from, to, verdict) => {
    expect(report([step("replace", "step", "nodes")], from, to).verdict).toBe(verdict);
  });
});
