// What a production site makes in each cloud, against Pulumi's mocks.
import * as pulumi from "@pulumi/pulumi";
import { childOptions } from "../../../components/children";
import { createNetwork as gcpNetwork } from "../../../components/clouds/gcp/network";
import { createNetwork as openstackNetwork } from "../../../components/clouds/openstack/network";
import { all, created, finished, install, startMocks, up } from "../../support/mocks";
import { EXISTING, planOf } from "../../support/stacks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: async () => {},
}));

const BALANCED = { loadBalancer: { cloud: true } };
const network = { machineCidr: "10.20.0.0/24" };
const GCP = { cloud: "gcp", gcp: { subnet: "team" }, network };
const GCP_BALANCED = { ...GCP, ...BALANCED, gcp: { subnet: "team", proxyCidr: "10.21.0.0/24" } };
const OPENSTACK = { cloud: "openstack", openstack: { network: "team", externalNetwork: "public" }, network };
const NETWORKS = {
  gcp: [gcpNetwork, { region: "r", zones: ["a", "b", "c"], existing: { network: "n", subnetwork: "s", routed: [] } }],
  openstack: [openstackNetwork, { existingSubnet: { id: "s", network_id: "n" }, external: { name: "public" } }],
};

beforeEach(() => startMocks());

/** The whole stack on AWS. Elsewhere the network, which gives the machines their addresses. */
async function build(settings) {
  if (!settings.cloud) return up(settings);
  const [create, site] = NETWORKS[settings.cloud];
  const parent = new pulumi.ComponentResource("test:index:Network", "network");
  await finished(create(planOf(settings), site, childOptions(parent)).publicAddress);
  return pulumi.runtime.waitForRPCs();
}

function isPublic({ type, inputs }) {
  const facesOut = inputs.internal === false || inputs.addressType === "EXTERNAL" || inputs.associatePublicIpAddress;
  return facesOut || /:(Eip|NatGateway|Global\w+|FloatingIp)$/.test(type);
}

describe.each([
  ["AWS", {}, EXISTING, 1],
  [
    "AWS, balanced",
    BALANCED,
    { ...EXISTING, aws: { ...EXISTING.aws, balancerSubnets: ["subnet-0000000e", "subnet-0000000f"] } },
    2,
  ],
  ["GCP", GCP, {}, 1],
  ["GCP, balanced", GCP_BALANCED, {}, 5],
  ["OpenStack", OPENSTACK, {}, 1],
  ["OpenStack, balanced", { ...OPENSTACK, ...BALANCED }, {}, 2],
  ["OpenStack, two bastions", { ...OPENSTACK, bastion: { count: 2 } }, {}, 3],
])("on %s", (_, settings, open, count) => {
  test("a private cluster has nothing public", async () => {
    const subnets = settings.cloud ? {} : { ...EXISTING, aws: { privateSubnets: EXISTING.aws.privateSubnets } };
    await build({ ...settings, ...subnets, private: true });
    expect(created.length).toBeGreaterThan(10);
    expect(created.filter(isPublic)).toEqual([]);
  });

  test("another has", async () => {
    await build({ ...settings, ...open });
    expect(created.filter(isPublic)).toHaveLength(count);
  });
});

describe("the load balancer keeps each list, and port 22623 to the machines", () => {
  const allow = { api: ["192.0.2.0/24"], apps: Array.from({ length: 11 }, (_, index) => `203.0.113.${index}/32`) };

  test("on AWS, where the names are aliases", async () => {
    const outputs = await up({ ...BALANCED, allow });
    const outer = all("Listener").filter(({ name }) => name.includes("outer"));
    expect(outer.map(({ inputs }) => inputs.port).sort()).toEqual([443, 6443, 80]);
    const from = (port) =>
      all("SecurityGroupIngressRule").flatMap(({ inputs }) => (inputs.fromPort === port && inputs.cidrIpv4) || []);
    expect([from(6443), from(443).sort(), from(22623)]).toEqual([allow.api, allow.apps.toSorted(), []]);
    expect(outputs).toMatchObject({ loadBalancerAddress: "nlb.example.net", hostsEntries: "" });
  });

  test("on GCP, in rules of at most ten networks", async () => {
    await build({ ...GCP_BALANCED, allow });
    const policies = all("SecurityPolicy").map(({ name, inputs }) => [
      name.split("-").at(-1),
      inputs.rules.map(({ action, match }) => [action, match.config.srcIpRanges]),
    ]);
    const rest = [expect.stringMatching(/^deny/), ["*"]];
    const apps = [["allow", allow.apps.slice(0, 10)], ["allow", allow.apps.slice(10)], rest];
    expect(Object.fromEntries(policies)).toEqual({ 6443: [["allow", allow.api], rest], 80: apps, 443: apps });
  });

  test("on OpenStack", async () => {
    await build({ ...OPENSTACK, ...BALANCED, allow });
    const lists = all("Listener").map(({ inputs }) => [inputs.protocolPort, inputs.allowedCidrs]);
    const [own, apps] = [network.machineCidr, [network.machineCidr, ...allow.apps].sort()];
    expect(Object.fromEntries(lists)).toEqual({ 6443: [own, ...allow.api], 22623: [own], 80: apps, 443: apps });
  });
});

test("behind Squid, the bastion alone may go anywhere", async () => {
  await up({ proxy: { onBastion: true } });
  const free = all("SecurityGroupEgressRule").filter(({ inputs }) => inputs.cidrIpv4 === "0.0.0.0/0");
  expect(free.map(({ inputs }) => inputs.securityGroupId)).toEqual(["ocp-bastion-id"]);
});

test.each([
  [{ network: { podMtu: 1400 } }, /network\.podMtu +is 1400, but it applies at install alone/],
  [{ nfs: { enabled: false } }, /nfs +is off, but the cluster was made without that/],
])("an installed cluster refuses %j before any cloud resource", async (settings, message) => {
  await install();
  await expect(up(settings)).rejects.toThrow(message);
  expect(created.filter(({ type }) => /^(aws|command):/.test(type))).toEqual([]);
});

test("another proxy is tried from the bastion, and goes to the cluster", async () => {
  const contents = async (host) => {
    await up({ proxy: { https: `http://${host}.example.net:3128` } });
    const steps = all("RandomId").filter(({ name }) => /-(preflight|configure)$/.test(name));
    return steps.slice(-2).map(({ inputs }) => JSON.stringify(inputs.keepers));
  };
  const first = await contents("old");
  expect(await contents("old")).toEqual(first);
  const second = await contents("new");
  expect(second.map((content) => first.includes(content))).toEqual([false, false]);
});
