// What the whole program remembers of the machines' places, through updates that succeed and updates that fail.
import { all, install, nextUpdate, plain, remembered, startMocks, up } from "../../support/mocks";
import { EXISTING } from "../../support/stacks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: async () => {},
}));

const zones = (letters) => ({ zones: [...letters].map((letter) => `us-east-1${letter}`) });
const inputsOf = (type) => Object.fromEntries(all(type).map(({ name, inputs }) => [name.replace("ocp-", ""), inputs]));
const ports = () =>
  Object.fromEntries(Object.entries(inputsOf("NetworkInterface")).map(([name, port]) => [name, port.privateIps?.[0]]));
const leftOut = { "ocp-nodes": { triggers: ["an earlier run"] } };

/** The next update finds the state as it was before this one, and this one's notes. */
async function failedUpdate(first, settings) {
  await up(first);
  const state = Object.fromEntries(Object.entries(remembered.state).map(([key, value]) => [key, plain(value)]));
  await nextUpdate(leftOut);
  await up(settings);
  const made = ports();
  await nextUpdate({ state });
  return made;
}

beforeEach(() => startMocks());

test("a pool that a failed update has begun keeps its address when another comes before it", async () => {
  const { "ml-0": address } = await failedUpdate({}, { pools: { ml: {} } });
  await up({ pools: { db: { count: 3 }, ml: {} } });
  expect([ports()["ml-0"], new Set(Object.values(ports())).size]).toEqual([address, 10]);
});

test("a pool is renamed with no slot", async () => {
  await up({ pools: { gpu: {} } });
  const { "gpu-0": address } = ports();
  await nextUpdate();
  await up({ pools: { ml: {} } });
  expect([ports()["ml-0"], address]).toEqual([expect.not.stringMatching(address), expect.any(String)]);
});

test("a stack that an earlier release left half installed keeps that release's addresses", async () => {
  await startMocks({ identity: { keepers: { zones: "us-east-1a, us-east-1b, us-east-1c" } } });
  await up({ workers: { count: 3 }, pools: { gpu: {} } });
  expect(ports()["gpu-0"]).toBe("10.0.2.253");
  await startMocks();
  await up({ workers: { count: 3 }, pools: { gpu: {} } });
  expect(ports()["gpu-0"]).toBe("10.0.0.253");
});

test("a zone is added in a wider network, and the VPC and its subnets stay", async () => {
  await up(zones("a"));
  const [subnets, had] = [inputsOf("Subnet"), ports()];
  await nextUpdate();
  await up({ ...zones("ab"), network: { machineCidr: "10.0.0.0/21" }, workers: { count: 3 } });
  expect([inputsOf("Subnet"), { ...ports(), bootstrap: had.bootstrap }]).toMatchObject([subnets, had]);
  expect(inputsOf("Subnet")["private-1"]).toMatchObject({ availabilityZone: "us-east-1b", cidrBlock: "10.0.6.0/23" });
  const blocks = [...all("Vpc"), ...all("VpcIpv4CidrBlockAssociation")].map(({ inputs }) => inputs.cidrBlock);
  expect([blocks, ports()["worker-2"]]).toEqual([["10.0.0.0/22", "10.0.4.0/22"], "10.0.6.20"]);
});

test("an existing subnet is added, and a pool finds it by its zone", async () => {
  const balanced = (privateSubnets, balancerSubnets) => ({
    ...EXISTING,
    loadBalancer: { cloud: true },
    aws: { ...EXISTING.aws, privateSubnets, balancerSubnets },
  });
  const [own, outer] = [EXISTING.aws.privateSubnets, ["subnet-0000000e", "subnet-0000000f"]];
  await install(balanced(own, outer));
  await up({ ...balanced([...own, "subnet-0000000d"], [...outer, "subnet-00000001"]), pools: { gpu: zones("b") } });
  expect(all("LoadBalancer").map(({ inputs }) => inputs.subnetMappings.length)).toEqual([3, 3]);
  const subnets = ["master-2", "gpu-0"].map((name) => inputsOf("NetworkInterface")[name].subnetId);
  expect(subnets).toEqual(["subnet-0000000b", "subnet-0000000d"]);
});

test.each([
  [zones("a"), /zones +is us-east-1a, but the cluster has us-east-1a, us-east-1b\. A zone can only be added/],
  [zones("cab"), /can only be added, at the end/],
  [{ ...zones("ab"), network: { machineCidr: "10.0.0.0/23" } }, /network\.machineCidr +is 10\.0\.0\.0\/23/],
])("a cluster in two zones refuses %j", async (edit, message) => {
  await install(zones("ab"));
  await expect(up(edit)).rejects.toThrow(message);
  expect(all("Subnet")).toEqual([]);
});

test("a pool's zone is refused that the cloud has not given the cluster", async () => {
  await expect(up({ workers: zones("d") })).rejects.toThrow(/workers\.zones +has us-east-1d, but the cluster's zones/);
});

test("a zone that a failed update has begun is taken back whole, or not at all", async () => {
  const begun = { ...zones("abc"), workers: { count: 3 } };
  await failedUpdate(zones("ab"), begun);
  await expect(up({ ...begun, ...zones("ab") })).rejects.toThrow(
    /has begun to build on us-east-1a, us-east-1b, us-east-1c/,
  );
  await startMocks();
  await failedUpdate(zones("ab"), begun);
  await up(zones("ab"));
  expect(all("Subnet")).toHaveLength(4);
});

test("a worker with taints asks for its Ignition file under the name that waits for the bootstrap's end", async () => {
  await up({ workers: { count: 1 }, pools: { gpu: { taints: ["gpu:NoSchedule"] } } });
  const sourceOf = (name) => JSON.parse(plain(inputsOf("Instance")[name].userData)).ignition.config.merge[0].source;
  expect(["worker-0", "gpu-0"].map((name) => sourceOf(name).split("/").at(-1))).toEqual([
    "worker.ign",
    "tainted-worker.ign",
  ]);
});
