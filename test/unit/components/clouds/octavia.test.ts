// What is asked of Octavia: by the stack for its own load balancer, and by the cloud controller for services.
import * as pulumi from "@pulumi/pulumi";
import { createOctavia } from "../../../../components/clouds/openstack/balancer";
import { createFirewall } from "../../../../components/clouds/openstack/firewall";
import { lookUp } from "../../../../components/clouds/openstack/look-up";
import { balancerConfig, chooseServiceProvider } from "../../../../components/clouds/openstack/service-balancers";
import { all, created, finished, startMocks } from "../../../support/mocks";
import { lines, planOf } from "../../../support/stacks";

const OPENSTACK = { cloud: "openstack", openstack: { externalNetwork: "public" } };
const BALANCED = { ...OPENSTACK, loadBalancer: { cloud: true } };
const integrated = (settings = {}) => ({ ...planOf({ ...OPENSTACK, ...settings }), cloudIntegration: true });

beforeEach(() => startMocks());

describe("the stack's own load balancer", () => {
  test("gets one part at a time", async () => {
    const plan = planOf(BALANCED);
    const { join } = createOctavia(plan, { subnetId: "subnet" }, "amphora", [], () => ({}));
    for (const name of ["first", "second"]) join(name, { listener: plan.listeners[0], address: "10.0.0.20" }, {});
    await pulumi.runtime.waitForRPCs();
    const parts = created.filter(({ type }) => type.startsWith("openstack:"));
    expect(parts).toHaveLength(15);
    for (const [index, { options }] of parts.slice(1).entries()) {
      const { type, name } = parts[index];
      expect(options.dependenciesList).toContainEqual(expect.stringContaining(`${type}::${name}`));
    }
  });

  test("is refused before an install if Octavia refuses the login", async () => {
    const lists = {
      flavors: ["m1.medium", "m1.xlarge"].map((name) => ({ id: name, name, vcpus: 8, ram: 16384, disk: 120 })),
      networks: [{ id: "public", name: "public", "router:external": true }],
      images: [{ id: "debian", name: "debian-12" }],
    };
    const cloud = {
      ...{ has: () => true, typeOf: () => "volumev3" },
      ...{ find: async () => undefined, list: async (_service, _path, key) => lists[key] ?? [] },
    };
    await expect(lookUp(cloud, planOf(BALANCED))).rejects.toThrow(/loadBalancer\.cloud +is true, .*balancer_member/);
  });
});

describe("services", () => {
  const choose = (providers, plan) =>
    chooseServiceProvider({ has: () => providers !== undefined }, plan, { balancerProviders: providers ?? [] });

  test.each([
    [["ovn", "octavia", "amphora"], "amphora", []],
    [["ovn", "octavia"], "octavia", []],
    [["f5"], "f5", []],
    [["ovn"], "ovn", [/ignores loadBalancerSourceRanges/]],
    [[], "amphora", [/role load-balancer_member/]],
    [undefined, undefined, [/no Octavia, so services .* get no address/]],
  ])("of the providers %j they take %s", (providers, name, warnings) => {
    const found = choose(providers, integrated());
    expect([found.name, lines(found.warnings)]).toEqual([name, warnings.map((text) => expect.stringMatching(text))]);
  });

  test("a cluster without cloudIntegration has no provider", () => {
    expect(choose(["amphora"], planOf(OPENSTACK))).toEqual({ warnings: [] });
  });

  const keysOf = (lookups) => balancerConfig(lookups).trim().split("\n");

  test("without Octavia the cloud controller is told to leave them alone", () => {
    expect(keysOf({ external: { id: "public" } })).toEqual(["[LoadBalancer]", "enabled = false"]);
  });

  test("they get floating IPs from the stack's external network, and none where it has none", () => {
    const exposure = (external) =>
      keysOf({ serviceProvider: "amphora", external }).filter((line) => /^(floating|internal)/.test(line));
    expect([exposure({ id: "1a" }), exposure()]).toEqual([["floating-network-id = 1a"], ["internal-lb = true"]]);
  });

  test("OVN gets the one method that it has", () => {
    expect(keysOf({ serviceProvider: "ovn" })).toEqual(
      expect.arrayContaining(["lb-provider = ovn", "lb-method = SOURCE_IP_PORT"]),
    );
  });

  test.each([
    [undefined, []],
    ["amphora", ["10.0.0.0/24"]],
    ["ovn", ["10.0.0.0/24", "203.0.113.0/24"]],
  ])("with the provider %s, the node ports are open to %j", async (provider, sources) => {
    const plan = integrated({ network: { machineCidr: "10.0.0.0/24" }, allow: { apps: ["203.0.113.0/24"] } });
    await finished(pulumi.all(createFirewall(plan, () => ({}), provider).rules.map(({ id }) => id)));
    const open = all("SecGroupRule")
      .map(({ inputs }) => inputs)
      .filter(({ portRangeMin, portRangeMax }) => portRangeMin === 30000 && portRangeMax === 32767);
    expect(open.map((rule) => `${rule.securityGroupId} ${rule.remoteIpPrefix} ${rule.protocol}`).sort()).toEqual(
      sources.flatMap((cidr) => [`ocp-nodes-id ${cidr} tcp`, `ocp-nodes-id ${cidr} udp`]),
    );
  });
});
