// The whole program on a cluster that moves to the cloud's load balancer. The lab shows that no request is lost.
import { lookup } from "node:dns/promises";
import { confirmRecords } from "../../../stacks/steps/balancer-move";
import { all, created, install, nextUpdate, plain, remembered, startMocks, up } from "../../support/mocks";
import { EXISTING, planOf } from "../../support/stacks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: async () => {},
}));
jest.mock("node:dns/promises", () => ({ lookup: jest.fn() }));

const BASTION = "192.0.2.1";
const OWN_ZONE = { workers: { count: 2 }, dns: { publicZone: "example.com" } };
const USERS_ZONE = { workers: { count: 2 } };
const CLOUD = { loadBalancer: { cloud: true } };
const MOVED = { loadBalancer: { cloud: true, recordsMoved: true } };

const resolveTo = (address) => jest.mocked(lookup).mockResolvedValue([{ address }] as never);
const leftOut = (step) => ({ [`ocp-${step}`]: { triggers: ["an earlier run"] } });
const named = (type, name) => all(type).find((resource) => resource.name === `ocp-${name}`);
const jobOf = (step) => JSON.parse(plain(named("Command", step).inputs.stdin)).remote.files;
const varsOf = (step) => JSON.parse(jobOf(step)["vars.json"]);
const opensApi = () => named("SecurityGroupIngressRule", "bastion-6443-from-nodes") !== undefined;
const touched = () => created.filter(({ type }) => /^(aws|command):/.test(type));

/** All that decides whether the next update changes a resource or runs a step. */
const inputs = () =>
  Object.fromEntries(
    created
      .filter(({ type }) => /^(aws|random):/.test(type))
      .map(({ type, name, inputs }) => [`${type} ${name}`, inputs]),
  );

beforeEach(async () => {
  resolveTo("192.0.2.250");
  await startMocks();
});

describe("with records that shiftyard publishes", () => {
  test("the members come first, then the check, the records and the bastion's stop", async () => {
    await install(OWN_ZONE);
    const { state } = await up({ ...OWN_ZONE, ...CLOUD });
    const order = [
      all("TargetGroupAttachment").at(-1),
      named("Command", "balancer-ready"),
      ...["api", "api-int", "apps", "api-public", "apps-public"].map((name) => named("Record", name)),
      named("Command", "balancer-retire"),
    ].map((resource) => created.indexOf(resource));
    const [member, ready, ...rest] = order;
    expect([member >= 0, member < ready, ready < Math.min(...rest), rest.at(-1)]).toEqual([
      true,
      true,
      true,
      Math.max(...rest),
    ]);
    expect(varsOf("balancer-ready").listeners).toHaveLength(7);
    expect(jobOf("services")["files/bootstrapped/haproxy.cfg"]).toContain("server master-0");
    expect(named("SecurityGroupIngressRule", `balancer-6443-from-${BASTION}-32`)).toBeDefined();
    expect([state.balancerMove.stage, opensApi()]).toEqual(["done", false]);
  });

  test("the next update has the same inputs, and the move's steps would do nothing", async () => {
    await install(OWN_ZONE);
    await up({ ...OWN_ZONE, ...CLOUD });
    const first = inputs();
    await nextUpdate();
    await up({ ...OWN_ZONE, ...CLOUD });
    expect(inputs()).toEqual(first);
    expect([varsOf("balancer-ready").listeners, varsOf("balancer-retire").pending]).toEqual([[], false]);
    expect(jobOf("services")["files/bootstrapped/haproxy.cfg"]).toBeUndefined();
  });

  test("an update that leaves out the stop fails before its deletes, and the edit then stays", async () => {
    await up(OWN_ZONE);
    const installed = { ...remembered };
    await nextUpdate(leftOut("balancer-retire"));
    await expect(up({ ...OWN_ZONE, ...CLOUD })).rejects.toThrow(/can move only in a whole update/);
    Object.assign(remembered, { ...installed, ...remembered });
    await nextUpdate();
    await expect(up(OWN_ZONE)).rejects.toThrow(/loadBalancer\.cloud +is off, but the records may lead/);
    expect(touched()).toEqual([]);
  });

  test("the bastion's stop waits while a public name leads to it, and then gives up", async () => {
    const move = { pending: { bastionAddresses: [BASTION] } };
    const confirm = (step) =>
      confirmRecords({ ...planOf(CLOUD), move, timeouts: { step } } as never, { records: [] } as never);
    resolveTo(BASTION);
    await expect(confirm(-1)).rejects.toThrow(/api.ocp.example.com still leads to the bastion/);
    const waiting = confirm(60);
    setTimeout(() => resolveTo("192.0.2.250"), 100);
    await expect(waiting).resolves.toEqual({ records: [] });
  });
});

describe("with records that the user publishes", () => {
  test("both serve until the user says that they have moved, and this machine's resolver agrees", async () => {
    await install(USERS_ZONE);
    const { state, dnsRecords } = await up({ ...USERS_ZONE, ...CLOUD });
    expect([state.balancerMove.stage, opensApi(), named("Command", "balancer-retire")]).toEqual([
      "both",
      true,
      undefined,
    ]);
    expect(dnsRecords).toContainEqual({ name: "api.ocp.example.com", type: "CNAME", address: "nlb.example.net" });
    const first = inputs();
    await nextUpdate();
    await up({ ...USERS_ZONE, ...CLOUD });
    expect(inputs()).toEqual(first);

    await nextUpdate();
    resolveTo(BASTION);
    await expect(up({ ...USERS_ZONE, ...MOVED })).rejects.toThrow(
      /recordsMoved +is true, but api.* leads to the bastion/,
    );
    resolveTo("192.0.2.250");
    const after = await up({ ...USERS_ZONE, ...MOVED });
    expect([after.state.balancerMove.stage, opensApi(), varsOf("balancer-retire").pending]).toEqual([
      "done",
      false,
      true,
    ]);

    await nextUpdate();
    await up({ ...USERS_ZONE, ...CLOUD });
    expect(opensApi()).toBe(false);
  });
});

test("aws.balancerSubnets can be set for the move, and is fixed after it", async () => {
  const withSubnets = (...balancerSubnets) => ({
    ...OWN_ZONE,
    ...EXISTING,
    ...CLOUD,
    aws: { ...EXISTING.aws, balancerSubnets },
  });
  await install({ ...OWN_ZONE, ...EXISTING });
  await up(withSubnets("subnet-00000002", "subnet-00000003"));
  await nextUpdate();
  await expect(up(withSubnets("subnet-00000005", "subnet-00000003"))).rejects.toThrow(
    /aws\.balancerSubnets +is subnet/,
  );
});

test.each([
  ["a move with an upgrade", {}, { ...CLOUD, version: "4.20.40" }, /the move cannot go with an upgrade/],
  ["records that are said to have moved too early", {}, MOVED, /does not serve yet/],
  ["the way back of a cluster that never had HAProxy", CLOUD, {}, /the cluster was made with true/],
  ["the PROXY protocol with a move", {}, { loadBalancer: { cloud: true, proxyProtocol: true } }, /cannot also move/],
  [
    "turning the PROXY protocol off with a new worker",
    { loadBalancer: { proxyProtocol: true } },
    { workers: { count: 3 } },
    /is turned off.*cannot also add or remove machines/,
  ],
])("%s is refused before any resource", async (_, installed, edit, message) => {
  await install({ ...USERS_ZONE, ...installed });
  await expect(up({ ...USERS_ZONE, ...edit })).rejects.toThrow(message);
  expect(touched()).toEqual([]);
});

test("an install that has not ended cannot move", async () => {
  await up(USERS_ZONE);
  delete remembered.state;
  await nextUpdate();
  await expect(up({ ...USERS_ZONE, ...CLOUD })).rejects.toThrow(/the install began without it/);
});

test("with the PROXY protocol the routers' target groups send the header, and probe a port that takes it", async () => {
  await up({ ...USERS_ZONE, loadBalancer: { cloud: true, proxyProtocol: true } });
  const groups = ["api", "https"].map((name) => named("TargetGroup", `balancer-outer-${name}`).inputs);
  expect(groups.map(({ proxyProtocolV2, healthCheck }) => [proxyProtocolV2, healthCheck.port])).toEqual([
    [undefined, "6443"],
    [true, "80"],
  ]);
  expect(varsOf("nodes").proxy_protocol).toBe(true);
});
