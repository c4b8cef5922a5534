// The network plugin and its subnets, as install.overrides changes them.
import { load } from "js-yaml";
import { renderManifests } from "../../../../model/render/machine-configs";
import { one, overrideErrors, overrideWarnings } from "../../../support/overrides";
import { errorsOf, planOf } from "../../../support/stacks";

const plugin = (name) => `networking: { networkType: ${name} }`;
const ipv4 = (keys) => `networking: { ovnKubernetesConfig: { ipv4: { ${keys} } } }`;
const joinAt = (cidr) => ipv4(`internalJoinSubnet: "${cidr}"`);
const pods = (podCidr) => ({ network: { podCidr } });

describe("the plugin", () => {
  test.each([
    ...["OpenShiftSDN", "OpenshiftSDN", "Kuryr", "kuryr"].map((name) => [name, "4.15.0", /no release after 4\.14/]),
    ["OpenShiftSDN", "4.21.0-okd-scos.9", /no release after 4\.14/],
    ["Kuryr", "4.14.9", /cannot run on the platform none/],
    ["OVN-Kubernetes", "4.21.9", /Did you mean "OVNKubernetes"/],
    ["OVN", "4.21.9", /Did you mean "OVNKubernetes"/],
    ["ovnkubernetes", "4.16.9", /Did you mean "OVNKubernetes"/],
  ])("%s is refused with %s", (name, version, message) => {
    expect([overrideErrors(plugin(name), version), overrideWarnings(plugin(name), version)]).toEqual([
      one(message),
      [],
    ]);
  });

  test.each([
    ["openshiftsdn", "4.14.9", 1],
    ["ovnkubernetes", "4.19.0", 0],
    ...["Calico", "Cilium", "CiscoACI", "Kube-OVN", "antrea", "ncp"].map((name) => [name, "4.21.9", 1]),
  ])("%s is taken with %s, with %i warnings", (name, version, count) => {
    expect(overrideErrors(plugin(name), version)).toEqual([]);
    expect(overrideWarnings(plugin(name), version)).toHaveLength(count);
  });

  test("of another maker leaves OVN's subnets free, and takes none of its settings", () => {
    expect(overrideErrors(plugin("Cilium"), "4.21.9", pods("100.64.0.0/10"))).toEqual([]);
    expect(overrideErrors(plugin("Cilium"), "4.21.9", { network: { podMtu: 1400 } })).toEqual(
      one(/^network\.podMtu is for OVNKubernetes alone/),
    );
    expect(overrideErrors("networking: { networkType: Cilium, ovnKubernetesConfig: {} }")).toEqual(
      one(/ovnKubernetesConfig is for OVNKubernetes alone/),
    );
  });
});

describe("the join subnet", () => {
  test.each([
    ["10.0.0.0/16", /overlaps network\.machineCidr/],
    ["10.129.0.0/16", /overlaps network\.podCidr/],
    ["172.16.0.0/12", /overlaps network\.serviceCidr/],
    ["100.88.0.0/20", /transit switch/],
    ["169.254.0.0/16", /masquerading/],
    ["127.0.0.0/16", /loopback/],
    ["100.65.0.0/23", /too small for the 512 nodes .* Use a \/22/],
    ["100.65.0.1/16", /Did you mean 100\.65\.0\.0\/16/],
    ["100.65.0.0", /must be an IPv4 network/],
    ["fd98::/64", /only IPv4/],
  ])("cannot be %s", (cidr, message) => expect(overrideErrors(joinAt(cidr))).toEqual(one(message)));

  test("frees the default once it is moved, but not the transit subnet", () => {
    const moved = joinAt("192.168.0.0/16");
    expect(errorsOf(pods("100.64.0.0/14"))).toEqual(one(/to join its routers/));
    expect(overrideErrors(moved, "4.18.0", pods("100.64.0.0/14"))).toEqual([]);
    expect(overrideErrors(moved, "4.18.0", { network: { machineCidr: "100.64.0.0/22" } })).toEqual([]);
    expect(overrideErrors(moved, "4.18.0", pods("100.88.0.0/14"))).toEqual(one(/transit switch/));
  });

  test("may be just large enough", () => expect(overrideErrors(joinAt("100.65.0.0/22"))).toEqual([]));

  test("cannot be moved before 4.18", () => {
    expect(overrideErrors(joinAt("100.65.0.0/16"), "4.17.9")).toEqual(one(/needs 4\.18 or later/));
  });

  test("is the only one that the installer moves", () => {
    expect(overrideErrors(ipv4("internalTransitSwitchSubnet: 100.89.0.0/16"))).toEqual(
      one(/internalTransitSwitchSubnet unknown key\. Allowed here: internalJoinSubnet/),
    );
  });

  test("cannot hold the proxy", () => {
    const proxy = { https: "http://100.65.0.9:3128" };
    expect(overrideErrors(joinAt("100.65.0.0/16"), "4.21.9", { proxy })).toEqual(one(/^proxy\.https lies in the join/));
  });

  test("stays moved when network.podMtu replaces the installer's manifest", () => {
    const plan = planOf({ network: { podMtu: 1400 }, install: { overrides: joinAt("100.65.0.0/16") } });
    expect(load(renderManifests(plan)["cluster-network-03-config.yml"]).spec.defaultNetwork).toEqual({
      ovnKubernetesConfig: { mtu: 1400, ipv4: { internalJoinSubnet: "100.65.0.0/16" } },
    });
  });
});

test("a manifest may move the default subnets, until the installer checks them", () => {
  const site = { ...pods("100.88.0.0/14"), install: { manifests: ["network.yaml"] } };
  expect(overrideErrors(undefined, "4.18.9", site)).toEqual([]);
  expect(overrideWarnings(undefined, "4.18.9", site)).toEqual(one(/One of your manifests must move that range/));
  expect(overrideErrors(undefined, "4.19.0", site)).toEqual(one(/transit switch/));
});
