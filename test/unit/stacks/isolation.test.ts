import { privateServers } from "../../../model/isolation";
import { all, install, plain, startMocks, up } from "../../support/mocks";
import { planOf } from "../../support/stacks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: async () => {},
}));

const ADDRESSES = { bastion: "10.0.0.16", standby: "10.0.0.17", "load-balancer": "10.0.0.18" };
const OPENSTACK = { cloud: "openstack", openstack: { externalNetwork: "public" } };

const serversOf = (settings) => privateServers(planOf(settings), ADDRESSES);

test("every port of the bastion is closed to pods, but those that they use", () => {
  const [{ ranges }] = serversOf({});
  const open = (protocol) =>
    Array.from({ length: 65535 }, (_, index) => index + 1).filter(
      (port) => !ranges.some((range) => range.protocol === protocol && range.start <= port && port <= range.end),
    );
  expect([open("TCP"), open("UDP")]).toEqual([[53, 80, 443, 3128, 5000, 6443], [53]]);
});

test.each([
  ["the standby and the shared address", { ...OPENSTACK, bastion: { count: 2 } }, [Object.values(ADDRESSES)]],
  ["not the cloud's load balancer", { loadBalancer: { cloud: true } }, [["10.0.0.16"]]],
  [
    "an existing NFS server",
    { nfs: { server: "nas.example.com", path: "/ocp" } },
    [["10.0.0.16"], ["nas.example.com"]],
  ],
])("it covers %s", (_, settings, hosts) => {
  expect(serversOf(settings).map((server) => server.hosts)).toEqual(hosts);
});

describe("the step", () => {
  const steps = () => all("Command").filter(({ name }) => name.endsWith("-isolation"));
  beforeEach(() => startMocks());

  test("is given the bastion's address", async () => {
    await up();
    const { files } = JSON.parse(plain(steps()[0].inputs.stdin)).remote;
    const { address } = planOf({}).machines.find(({ name }) => name === "bastion");
    expect(JSON.parse(files["vars.json"]).servers[0].hosts).toEqual([address]);
  });

  test("is left out while the cluster is stopped", async () => {
    await startMocks({ "ocp-nodes": { stdout: JSON.stringify({ certificatesIssuedAt: "2020-01-01T00:00:00Z" }) } });
    await install();
    await up({ stopped: true });
    expect([steps(), all("Command").some(({ name }) => name.endsWith("-stop"))]).toEqual([[], true]);
  });
});
