import { deploymentChanges, deploymentOf } from "../../../../model/openshift3/changes";
import { planOpenShift3 } from "../../../../model/openshift3/plan";
import { foreignRecords } from "../../../../model/plan/dns";
import { renderRepositories } from "../../../../model/render/yum";
import { changesSinceCreate } from "../../../../model/state/fixed";
import { configOf, createdWith, errorsOf, installedWith, lines, V3 } from "../../../support/stacks";

const OPENSTACK = { cloud: "openstack", openstack: { externalNetwork: "public", floatingIps: ["bastion", "masters"] } };
const DIRECT = { aws: { publicNodes: true }, loadBalancer: { enabled: false }, nfs: { enabled: false } };
const RFC2136 = { server: "ns.example.com" };
const plan = (settings) => planOpenShift3(configOf({ ...V3, ...settings }));

describe("one mistake gives one message that names it", () => {
  test.each([
    [{ version: "3.10" }, /4\.14 and later, 5, and 3\.11/],
    [{ version: "3.11.784", openshift3: { type: "origin" } }, /origin has no such release/],
    [{ version: "3.11.43" }, /from 3\.11\.155 to 3\.11\.1159/],
    [{ cloud: "gcp" }, /aws and openstack alone/],
    [{ baseDomain: "nip.io" }, /under a search domain/],
    [{ reinstall: 1 }, /^reinstall does not apply/],
    [{ pullSecret: { secure: "x" } }, /openshift3\.registries/],
    [{ masters: { count: 2 } }, /^masters\.count is 2, but the etcd on them/],
    [{ etcd: { count: 2 } }, /^etcd\.count is 2/],
    [{ infra: { count: 6 } }, /^infra\.count is 6, but must be from 0 to 5/],
    [{ infra: { count: 1 }, workers: { count: 0 } }, /no node would run applications/],
    [{ infra: { size: "t2.xlarge" } }, /^infra\.size .* Nitro/],
    [{ proxy: { http: "http://proxy:3128" } }, /^proxy\.https is missing, though proxy\.http is set/],
    [{ openshift3: { type: "enterprise", image: "ami-0000000a" } }, /no login for registry\.redhat\.io/],
    [{ openshift3: { image: "rhel-7" } }, /^openshift3\.image/],
    [{ openshift3: { sdn: "multitennant" } }, /Did you mean "multitenant"/],
    [{ loadBalancer: { enabled: false } }, /Set aws\.publicNodes/],
    [{ ...DIRECT, nfs: {}, bastion: { powerOff: true } }, /the bastion serves NFS \(set nfs\.enabled to false\)\.$/],
    [{ ...OPENSTACK, bastion: { powerOff: true } }, /serves NFS.*the load balancer.*DNS/],
    [{ ...OPENSTACK, dns: { rfc2136: RFC2136, publicSuffix: "none" } }, /two addresses for a name/],
    [{ dns: { publicSuffix: "pub" } }, /must look like -pub/],
    [{ name: "a".repeat(39) }, /worker-1-int\.a+\.example\.com has over 63/],
  ])("%j", (settings, message) => {
    expect(errorsOf({ ...V3, ...settings })).toEqual([expect.stringMatching(message)]);
  });

  test.each([{ infra: { count: 1 } }, { openshift3: { sdn: "subnet" } }, { bastion: { powerOff: true } }])(
    "%j on OpenShift 4",
    (settings) => expect(errorsOf(settings)).toEqual([expect.stringMatching(/is for version 3\.11/)]),
  );
});

test.each([
  [{}, { type: "origin", packages: "-3.11*", images: "v3.11", playbooks: "3.11.1159" }],
  [
    {
      version: "3.11.784",
      openshift3: { image: "ami-0000000a", variables: { oreg_url: "r.example.com/ose-${component}:${version}" } },
    },
    {
      type: "enterprise",
      packages: "-3.11.784",
      images: "v3.11.784",
      playbooks: "3.11.784",
      registry: "r.example.com",
    },
  ],
])("%j gives every version", (settings, versions) => {
  expect(plan(settings).openshift3.versions).toMatchObject(versions);
  expect(plan(settings).openshift3.playbooksUrl).toContain(`/openshift-ansible-${versions.playbooks}-1.tar.gz`);
});

test.each([[{ zones: ["us-east-1a"] }], [{}], [OPENSTACK]])("with %j, full pools share no address", (settings) => {
  const { machines } = plan({ ...settings, masters: { count: 5 }, etcd: { count: 5 }, infra: { count: 5 } });
  expect(new Set(machines.map(({ address }) => address)).size).toBe(18);
});

test("each port is open only from the pools that use it", () => {
  const { firewall } = plan({ etcd: { count: 3 }, infra: { count: 1 } });
  const into = (group, wanted) =>
    firewall.filter(({ to, port }) => to === group && port === wanted).map(({ from }) => from.group ?? "admins");
  expect([into("etcd", 2379), into("etcd", 2380), into("masters", 2379)]).toEqual([["masters", "etcd"], ["etcd"], []]);
  expect([into("infra", 443), into("workers", 443), into("etcd", 4789)]).toEqual([["bastion"], [], []]);
  expect(new Set(firewall.filter(({ from }) => "cidr" in from).map(({ to }) => to))).toEqual(new Set(["bastion"]));
});

test.each([
  [{ rfc2136: RFC2136 }, "master public, master-int private, master-0 private, master-0-pub public"],
  [
    { rfc2136: RFC2136, servers: ["192.0.2.53"] },
    "master private, master-int private, master-0 private, master-0-pub public",
  ],
  [
    { rfc2136: RFC2136, privateRfc2136: RFC2136, publicSuffix: "none" },
    "master public, master private, master-int private, master-0 public, master-0 private",
  ],
  [{ publicZone: "example.com" }, "master public, master-0-pub public"],
])("dns %j publishes the right addresses", (dns, wanted) => {
  const records = foreignRecords(plan({ ...OPENSTACK, masters: { count: 1 }, dns }));
  const named = records.map(({ name, view }) => `${name.split(".")[0]} ${view}`);
  expect(named.filter((line) => line.startsWith("master")).join(", ")).toBe(wanted);
});

test("a repository under noProxy is reached directly", () => {
  const proxy = { http: "proxy:3128", https: "proxy:3128", noProxy: ["example.net"] };
  const text = renderRepositories(plan({ proxy, openshift3: { originUrl: "http://mirror.example.net/origin/" } }));
  expect(text.split("[").map((section) => section.includes("proxy=_none_"))).toEqual([
    false,
    false,
    false,
    false,
    true,
  ]);
});

describe("an existing stack", () => {
  const identity = (settings) => createdWith({ ...V3, ...settings });
  const fixedOf = (settings) => installedWith({ ...V3, ...settings });
  const refused = (before, after) =>
    [
      ...changesSinceCreate(identity(before), identity(after)),
      ...deploymentChanges(deploymentOf(plan(before), fixedOf(before)), plan(after), fixedOf(after)),
    ].map(({ path }) => path);

  test.each([
    [{ masters: { count: 5 }, workers: { count: 1 }, openshift3: { dockerGb: 100 } }, []],
    [{ masters: { count: 1 } }, ["masters.count"]],
    [{ etcd: { count: 3 } }, ["etcd.count"]],
    [{ infra: { count: 1 } }, ["infra.count"]],
    [{ workers: { count: 0 } }, ["workers.count"]],
    [{ nfs: { enabled: false } }, ["nfs.enabled"]],
    [{ openshift3: { etcdGb: 9 } }, ["openshift3.etcdGb"]],
  ])("takes %j but for %j", (edit, paths) => expect(refused({}, edit)).toEqual(paths));

  test("cannot go between 3.11 and 4", () => {
    const four = createdWith();
    for (const [recorded, wanted] of [
      [four, identity()],
      [identity(), four],
    ]) {
      expect(lines(changesSinceCreate(recorded, wanted))).toEqual([expect.stringMatching(/^version .*Put that back/)]);
    }
  });
});
