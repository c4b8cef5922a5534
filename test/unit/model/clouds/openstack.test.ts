import fc from "fast-check";
import { holds } from "../../../../model/cidr";
import { withClusterAddress } from "../../../../model/plan";
import { flatCloudRange } from "../../../../model/plan/addresses";
import { foreignRecords } from "../../../../model/plan/dns";
import { renderFiles } from "../../../../model/render";
import { renderFirewalldZone } from "../../../../model/render/firewalld";
import { redHatProxySettings } from "../../../../model/render/proxy";
import { secretsOf } from "../../../../model/secrets";
import { installationChanges, installationOf } from "../../../../model/state/installation";
import { attachedVolumes, dataVolumeChanges } from "../../../../model/state/volumes";
import { configOf, errorsOf, installedWith, lines, planOf, warningsOf } from "../../../support/stacks";

const NEW = { cloud: "openstack", openstack: { externalNetwork: "public" } };
const shared = (network = {}, openstack = {}) => ({
  cloud: "openstack",
  openstack: { network: "vlan", ...openstack },
  network: { machineCidr: "10.30.0.0/24", ...network },
});
const power = (openstack = {}) => ({
  ...shared({}, { powervc: true, ...openstack }),
  architecture: "ppc64le",
  coreosImage: "rhcos",
});
const RFC2136 = { server: "ns.example.com" };
const filesOf = (settings) => renderFiles(planOf(settings), secretsOf(configOf(settings)));

describe("one mistake gives one message that names it", () => {
  test.each([
    [{ cloud: "powervc" }, /kind of openstack/],
    [{ cloud: "openstack" }, /^openstack\.externalNetwork is missing/],
    [{ ...NEW, openstack: { externalNetwork: "a", floatingIps: "bastoin" } }, /Did you mean "bastion"/],
    [{ ...NEW, openstack: { externalNetwork: "a", bootFromVolume: "maybe" } }, /must be true or false/],
    [{ ...NEW, openstack: { externalNetwork: "a", bootVolumeType: "gold" } }, /bootFromVolume is not true/],
    [{ ...NEW, openstack: { externalNetwork: "a", portType: "sriov" } }, /^openstack\.portType is for PowerVC/],
    [{ ...NEW, network: { machineCidr: "10.0.0.0/27" } }, /\/26 or larger/],
    [{ ...NEW, network: { machineCidr: "10.0.0.0/26" }, workers: { count: 23 } }, /has room for 22/],
    [{ ...NEW, network: { addresses: { bastion: "10.0.0.5" } } }, /is for an existing network/],
    [{ ...NEW, network: { dhcp: "bastion" } }, /a new network has the cloud's DHCP/],
    [{ ...NEW, nfs: { volumeId: "data" } }, /a UUID/],
    [{ ...NEW, tags: { "cost/centre": "1" } }, /name that Nova refuses/],
    [{ ...NEW, tags: { owners: "a,b" } }, /no comma or slash/],
    [{ ...NEW, aws: { publicSubnet: "subnet-0000000a" } }, /^aws is for AWS/],
    [{ ...NEW, masters: { zones: [] } }, /^masters\.zones is empty/],
    [{ ...NEW, workers: { dataVolumes: { count: 2 } } }, /^workers\.dataVolumes\.sizeGb is missing/],
    [{ ...NEW, baseDomain: "xip.io" }, /shut down/],
    [{ ...NEW, baseDomain: "nip.io", name: "ocp-4" }, /take for part of the address/],
    [{ ...NEW, baseDomain: "sslip.io", name: "n".repeat(29) }, /255\.sslip\.io has 64 characters/],
    [{ ...NEW, baseDomain: "nip.io", dns: { rfc2136: RFC2136 } }, /nobody can put records under nip\.io/],
    [{ ...NEW, dns: { rfc2136: { ...RFC2136, keyName: "k" } } }, /^dns\.rfc2136\.keySecret is missing/],
    [{ ...NEW, dns: { servers: "10.9.9.9" }, network: { resolvers: "10.8.8.8" } }, /dns\.servers replaces/],
    [{ ...NEW, loadBalancer: { sources: "10.9.0.0/24" } }, /^loadBalancer\.address is missing/],
    [{ ...NEW, bastion: { image: "rhel", subscription: { activationKey: "k" } } }, /organization and activationKey/],
    [{ ...NEW, bastion: { subscription: { username: "u", password: "p" } } }, /is for RHEL/],
    [{ ...shared(), network: {} }, /^network\.machineCidr is missing/],
    [shared({}, { floatingIps: ["workers"] }), /^openstack\.externalNetwork is missing/],
    [shared({ dhcp: "bastion" }), /security groups drop/],
    [shared({ addresses: { master0: "10.30.0.5" } }), /not a machine.*Did you mean "master-0"/],
    [shared({ addresses: { bastion: "10.31.0.5" } }), /outside network\.machineCidr/],
    [shared({ addresses: { bastion: "10.30.0.255" } }), /broadcast/],
    [shared({ addresses: { bastion: "10.30.0.5", "master-1": "10.30.0.5" } }), /master-1 .*also bastion's/],
    [{ ...power(), architecture: "x86_64" }, /PowerVC runs ppc64le/],
    [{ ...power(), coreosImage: undefined }, /import CoreOS there/],
    [{ ...power(), version: "4.21.0-okd-scos.9" }, /OKD has no installer for ppc64le/],
    [power({ network: undefined }), /^openstack\.network is missing/],
    [power({ sriovVfs: 2 }), /portType is not sriov/],
    [power({ portType: "SR-IOV", sriovCapacity: 2 }), /from 0\.02 to 1/],
    [{ openstack: { network: "vlan" } }, /^openstack is for OpenStack, but cloud is aws/],
    [{ bastion: { zone: "us-east-1a" } }, /^bastion\.zone is for OpenStack/],
    [{ architecture: "ppc64le" }, /AWS has x86_64 and arm64/],
    [{ workers: { dataVolumes: { sizeGb: 10, type: "st1" } } }, /^workers\.dataVolumes\.sizeGb .*from 125/],
  ])("%j", (settings, message) => {
    expect(errorsOf(settings)).toEqual([expect.stringMatching(message)]);
  });
});

test("a bad or plain secret is named and not repeated", () => {
  const key = (keySecret) => ({ ...shared(), dns: { rfc2136: { ...RFC2136, keyName: "k", keySecret } } });
  expect(errorsOf(key("CANARY!"))).toEqual([expect.not.stringContaining("CANARY")]);
  expect(warningsOf(key("AAAA"))).toEqual([expect.stringContaining("--secret --path dns.rfc2136.keySecret")]);
  const subscribed = { ...NEW, bastion: { image: "rhel", subscription: { username: "u", password: "CANARY" } } };
  expect(JSON.stringify([filesOf(subscribed), filesOf(key("CANARY00"))])).not.toContain("CANARY");
});

test("in a new network, addresses are distinct, clear of the cloud's own, and never move", () => {
  const last = (address) => address.split(".").reduce((total, part) => total * 256 + Number(part));
  const cases = fc.tuple(fc.integer({ min: 16, max: 26 }), fc.integer({ min: 1, max: 21 }));
  fc.assert(
    fc.property(cases, ([prefix, count]) => {
      const machineCidr = `10.8.0.0/${prefix}`;
      const [few, more] = [count, count + 1].map(
        (n) => planOf({ ...NEW, network: { machineCidr }, workers: { count: n } }).machines,
      );
      expect(more.slice(0, -1)).toEqual(few);
      expect(new Set(more.map(({ address }) => address)).size).toBe(more.length);
      for (const { address } of more) {
        expect(holds(machineCidr, address) && last(address) > last(flatCloudRange(machineCidr).end)).toBe(true);
      }
    }),
    { seed: 4, numRuns: 40 },
  );
});

test("a pool's own zones win over the cluster's, and a zone's name may hold a space", () => {
  const { machines } = planOf({ ...NEW, zones: "Default Group, b", workers: { zones: ["c"] }, bastion: { zone: "d" } });
  expect(machines.map(({ zoneName }) => zoneName)).toEqual([
    "d",
    "Default Group",
    "Default Group",
    "b",
    "Default Group",
    "c",
    "c",
  ]);
});

test("under a wildcard service, the names hold the address at which people reach the cluster", () => {
  const api = (settings, address) =>
    withClusterAddress(planOf({ ...NEW, baseDomain: "sslip.io", ...settings }), address).names.api;
  expect(api({}, "192.0.2.7")).toBe("api.ocp.192.0.2.7.sslip.io");
  expect(api({ loadBalancer: { address: "10.9.9.9" } })).toBe("api.ocp.10.9.9.9.sslip.io");
});

test("existing services take the bastion's place, in its files, the records and the firewall", () => {
  const settings = { ...shared(), dns: { servers: "10.9.9.53" }, loadBalancer: { address: "10.9.9.9" } };
  expect(Object.keys(filesOf(settings)).filter((name) => /named|zones|haproxy/.test(name))).toEqual([]);
  expect(warningsOf(settings)).toEqual([expect.stringMatching(/^network\.addresses leaves bastion to the cloud/)]);
  const plan = planOf(settings);
  expect(foreignRecords(plan)).toHaveLength(3 + 7);
  const ports = (to, cidr) =>
    plan.firewall.filter((rule) => rule.to === to && rule.from.cidr === cidr).map(({ port }) => port);
  expect([ports("bastion", "198.51.100.0/24"), ports("nodes", "10.9.9.9/32")]).toEqual([
    [22],
    [6443, 22623, 80, 443, 1936],
  ]);
  expect(filesOf({ ...NEW, loadBalancer: { address: "10.9.9.9" } })["zones/ocp.example.com.zone"]).toContain(
    "api-int.ocp.example.com. IN A 10.9.9.9",
  );
});

test("firewalld has adminCidrs only where the cloud does not enforce them", () => {
  expect(filesOf(power())["firewalld.xml"]).toContain("198.51.100.0/24");
  expect(filesOf(NEW)["firewalld.xml"]).not.toContain("198.51.100.0/24");
});

test("dnf and subscription-manager get the proxy's password, each in its own spelling", () => {
  const settings = { proxy: { https: `http://me:${encodeURIComponent("a%b #c")}@proxy.example.net` } };
  expect(redHatProxySettings(planOf(settings), secretsOf(configOf(settings)))).toMatchObject({
    dnf: { proxy: "http://proxy.example.net:80", proxy_username: "me", proxy_password: "a%b #c" },
    rhsm: { proxy_hostname: "proxy.example.net", proxy_port: "80", proxy_password: "a%%b #c" },
  });
});

test.each([
  [{ dataVolumes: { count: 3, sizeGb: 20 } }, []],
  [{ count: 1, dataVolumes: { count: 2, sizeGb: 10 } }, []],
  [{ dataVolumes: { count: 1, sizeGb: 10 } }, [/count is 1, but each machine has 2/]],
  [{ dataVolumes: { count: 2, sizeGb: 9 } }, [/cannot shrink/]],
  [{}, [/count is 0/]],
])("data volumes may grow in size and number, and cannot be taken from their machine: %j", (workers, messages) => {
  const recorded = attachedVolumes(planOf({ workers: { dataVolumes: { count: 2, sizeGb: 10 } } }), () => "a");
  expect(lines(dataVolumeChanges(recorded, [], planOf({ workers })))).toEqual(
    messages.map((message) => expect.stringMatching(message)),
  );
});

test.each([
  [{ openstack: { externalNetwork: "public", floatingIps: "workers" } }, /^openstack\.floatingIps is a list without/],
  [{ openstack: { externalNetwork: "public", antiAffinity: "strict" } }, /^openstack\.antiAffinity is strict/],
  [{ network: { mtu: 1450 } }, /^network\.mtu is 1450, but the cluster was installed with none/],
  [{ dns: { servers: "10.9.9.53" } }, /^dns\.servers is a list of servers/],
])("an installed cluster refuses %j", (edit, message) => {
  const edited = { ...NEW, ...edit };
  const changes = installationChanges(
    installationOf(planOf(NEW), installedWith(NEW)),
    planOf(edited),
    installedWith(edited),
  );
  expect(lines(changes)).toEqual([expect.stringMatching(message)]);
});

test("without security groups, the bastion opens NFS to the cluster's machines and to those that are yet to be drained", () => {
  const plan = planOf({ ...NEW, openstack: { ...NEW.openstack, securityGroups: false }, workers: { count: 0 } });
  const addresses = Object.fromEntries(plan.machines.map(({ name, address }) => [name, address]));
  const sources = renderFirewalldZone(plan, addresses, ["10.0.0.40"]).match(
    /(?<=address=")[^"]+(?="\/><port port="2049")/g,
  );
  expect(sources).toEqual([...Object.values(addresses), "10.0.0.40"]);
});
