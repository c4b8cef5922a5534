// What GCP and OpenStack are asked for in a move to their load balancers, and for the PROXY protocol.
import * as pulumi from "@pulumi/pulumi";
import { childOptions } from "../../../../components/children";
import { createNetwork as createOnGcp } from "../../../../components/clouds/gcp/network";
import { createOctavia } from "../../../../components/clouds/openstack/balancer";
import { DnsRecords } from "../../../../components/dns-records";
import { planCluster } from "../../../../model/plan";
import { withMove } from "../../../../model/plan/balancer-move";
import { all, finished, plain, startMocks } from "../../../support/mocks";
import { configOf, planOf } from "../../../support/stacks";

const GCP = { cloud: "gcp", dns: { publicZone: "example.com" } };
const PROXIED = { loadBalancer: { cloud: true, proxyProtocol: true } };
const FACTS = { fixed: {}, attempt: "now", bastion: { public: "192.0.2.1", private: "10.0.0.16" } };

function moved(settings) {
  const config = configOf({ ...settings, loadBalancer: { cloud: true } });
  return withMove(planCluster(config), config, FACTS);
}

async function declare(make) {
  await startMocks();
  const parent = new pulumi.ComponentResource("test:index:Network", "network");
  make(childOptions(parent));
  await finished(parent.urn);
  await pulumi.runtime.waitForRPCs();
}

const onGcp = (plan) => declare((child) => createOnGcp(plan, { region: "r", zones: ["a", "b", "c"] } as never, child));
const byName = (type) => Object.fromEntries(all(type).map(({ name, inputs }) => [name, inputs]));

test.each([
  ["its own records", GCP],
  ["the user's records", { cloud: "gcp" }],
  ["separate lists", { ...GCP, allow: { apps: ["0.0.0.0/0"] } }],
])("a move on GCP with %s edits no firewall rule, which would take effect at once", async (_, settings) => {
  await onGcp(planOf(settings));
  const before = byName("Firewall");
  await onGcp(moved(settings));
  const kept = Object.entries(byName("Firewall")).filter(([name]) => name in before);
  expect(kept.length).toBeGreaterThan(0);
  expect(before).toMatchObject(Object.fromEntries(kept));
});

test("GCP's proxies send the header to the routers, and the regional ones are new, since they cannot be edited", async () => {
  await onGcp(planOf({ ...GCP, ...PROXIED }));
  const proxies = [...all("RegionTargetTcpProxy"), ...all("TargetTCPProxy")];
  expect(proxies.flatMap(({ inputs }) => (inputs.proxyHeader === "PROXY_V1" ? inputs.name : [])).sort()).toEqual(
    ["outer-443", "outer-80", "proxy-443", "proxy-80"].map((name) => `ocp-balancer-${name}`),
  );
});

test("Octavia's pools for the routers speak PROXY, and an old pool goes first", async () => {
  const plan = planOf({ cloud: "openstack", openstack: { externalNetwork: "public" }, ...PROXIED });
  await declare((child) => createOctavia(plan, { subnetId: "s" } as never, "amphora", [], child));
  const pools = all("Pool").map(({ name, inputs, options }) => [name, inputs.protocol, options.deletebeforereplace]);
  expect(pools.sort()).toEqual([
    ["ocp-balancer-api", "TCP", true],
    ["ocp-balancer-http", "PROXY", true],
    ["ocp-balancer-https", "PROXY", true],
    ["ocp-balancer-machine-config", "TCP", true],
  ]);
});

test("a record of RFC 2136 moves as a new resource, which takes the name over from the bastion", async () => {
  const plan = moved({ cloud: "gcp", dns: { rfc2136: { server: "ns.example.com" } } });
  const network = { publicAddresses: { bastion: "192.0.2.1", "load-balancer": "192.0.2.9" } };
  await declare(() => new DnsRecords("dns", { cloud: { dns: () => [] }, plan, secrets: {}, network } as never));
  expect(JSON.parse(plain(byName("Command")["ocp-api-moved-rfc2136"].stdin))).toMatchObject({
    address: "192.0.2.9",
    replaces: "192.0.2.1",
  });
});
