// The internal load balancer's firewall policy, against Pulumi's mocks.
import { once } from "node:events";
import { createServer } from "node:http";
import * as pulumi from "@pulumi/pulumi";
import { childOptions } from "../../../../components/children";
import { createNetwork } from "../../../../components/clouds/gcp/network";
import { findRegionalPolicy } from "../../../../components/clouds/gcp/policy-lookup";
import { all, finished, startMocks } from "../../../support/mocks";
import { errorsOf, planOf } from "../../../support/stacks";

const OWN = { cloud: "gcp", loadBalancer: { cloud: true }, adminCidrs: ["198.51.100.0/24"] };
const SHARED = {
  ...OWN,
  gcp: { subnet: "team", networkProject: "host-project", proxyCidr: "10.21.0.0/24" },
  network: { machineCidr: "10.20.0.0/24" },
};
const PROBES = ["35.191.0.0/16", "130.211.0.0/22"];

async function build(settings, firewallPolicy) {
  await startMocks();
  const existing = settings.gcp && { network: "n", subnetwork: "s", routed: [] };
  const site = { region: "r", zones: ["a", "b", "c"], existing, firewallPolicy };
  const parent = new pulumi.ComponentResource("test:index:Network", "network");
  await finished(createNetwork(planOf(settings), site, childOptions(parent)).publicAddress);
  await pulumi.runtime.waitForRPCs();
  const rules = all("RegionNetworkFirewallPolicyRule").map(({ name, inputs }) => ({ ...inputs, name }));
  return { rules, policies: all("RegionNetworkFirewallPolicy") };
}

test("port 22623 is for the machine network, and the others for their lists too", async () => {
  const settings = { ...SHARED, private: true, allow: { apps: ["192.0.2.0/24"] } };
  expect(errorsOf(settings)).toEqual([]);
  const { rules } = await build(settings);
  const listOf = (port) =>
    rules
      .filter(({ name }) => name.includes(`-${port}-`))
      .sort((a, b) => a.priority - b.priority)
      .map(({ action, match }) => [action, ...match.srcIpRanges]);
  const rest = ["deny", "0.0.0.0/0"];
  expect(listOf(22623)).toEqual([["allow", "10.20.0.0/24", ...PROBES], rest]);
  expect(listOf(6443)).toEqual([["allow", "10.20.0.0/24", "198.51.100.0/24", ...PROBES], rest]);
  expect(listOf(443)).toEqual([["allow", "10.20.0.0/24", "192.0.2.0/24", ...PROBES], rest]);
  expect(new Set(rules.map(({ project }) => project))).toEqual(new Set(["host-project"]));
});

test.each([
  ["a new network", OWN, false],
  ["an existing network", SHARED, true],
])("in %s the second update declares what the first has made", async (_, settings, isRetained) => {
  const first = await build(settings);
  expect(first.policies.map(({ options }) => options.retainondelete ?? false)).toEqual([isRetained]);
  const second = await build(settings, { name: "ocp-balancer", rules: first.rules });
  expect([second.rules, second.policies.length]).toEqual([first.rules, 1]);
});

test.each([
  ["the network's own policy", "company"],
  ["the policy that a destroyed stack of the same name has left", "ocp-balancer"],
])("the rules go into %s, around those that it has, and stay where they are", async (_, name) => {
  const others = [{ priority: 1 }, { priority: 3, description: "theirs" }];
  const first = await build(SHARED, { name, rules: others });
  expect([first.policies, new Set(first.rules.map((rule) => rule.firewallPolicy))]).toEqual([[], new Set([name])]);
  expect(first.rules.map(({ priority }) => priority)).toEqual([2, 4, 5, 6, 7, 8, 9, 10]);
  expect(await build(SHARED, { name, rules: first.rules })).toEqual(first);
});

describe("the lookup", () => {
  async function lookUp(status, body) {
    const server = createServer((_, response) => response.writeHead(status).end(JSON.stringify(body)));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const endpoint = `http://127.0.0.1:${server.address().port}/`;
    const env = jest.replaceProperty(process, "env", { GOOGLE_COMPUTE_CUSTOM_ENDPOINT: endpoint });
    try {
      return await findRegionalPolicy("projects/host-project/global/networks/shared", "r", "token");
    } finally {
      env.restore();
      server.close().closeAllConnections();
    }
  }

  test("passes over the organisation's and the global policy", async () => {
    const firewallPolicys = ["HIERARCHY", "NETWORK", "NETWORK_REGIONAL"].map((type) => ({ type, name: type }));
    expect((await lookUp(200, { firewallPolicys })).name).toBe("NETWORK_REGIONAL");
  });

  test("takes a missing network for none, and names the role that a refusal needs", async () => {
    expect(await lookUp(404, {})).toBeUndefined();
    await expect(lookUp(403, {})).rejects.toThrow(/securityAdmin in host-project/);
  });
});
