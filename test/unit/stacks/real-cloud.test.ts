// What an update does when the cloud's own answers differ from Pulumi's state, or leave it no room.
import { answers, all, created, install, lookups, startMocks, up } from "../../support/mocks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: async () => {},
}));

const SMALL = { masters: { count: 1 }, workers: { count: 0 } };
const inCloud = () => created.filter(({ type }) => type.startsWith("aws:"));

beforeEach(() => startMocks());

describe("quotas", () => {
  const limits =
    (vcpus, addresses) =>
    ({ quotaCode }) => ({ value: quotaCode === "L-1216C47A" ? vcpus : addresses });

  test("what others run counts, but for spot instances", async () => {
    answers.getServiceQuota = limits(40, 5);
    answers.getInstances = ({ filters: [{ name, values }] }) => ({
      ids: name === "instance-lifecycle" ? ["spot"] : values.includes("m*.4xlarge") ? ["theirs", "spot"] : [],
    });
    await expect(up()).rejects.toThrow(/standard vCPUs, +is too low: this update needs 26 more, and 24 of 40 are free/);
    expect(inCloud()).toEqual([]);
  });

  test("a second cluster does not fit into five Elastic IPs", async () => {
    answers.getServiceQuota = limits(100, 5);
    answers.getEips = ({ filters }) => ({ allocationIds: filters[0]?.name.startsWith("tag:") ? [] : [..."abcd"] });
    await expect(up()).rejects.toThrow(/Elastic IPs, +is too low: this update needs 4 more, and 1 of 5 are free/);
  });

  test("one that cannot be read stops nothing, and an update that adds no machine reads none", async () => {
    answers.getServiceQuota = () => {
      throw new Error("AccessDenied");
    };
    await install(SMALL);
    await up(SMALL);
    expect(lookups.filter(({ token }) => /Quota|getAmi$/.test(token))).toEqual([]);
  });
});

test("a resized machine has a start of its own, which the next update keeps", async () => {
  const large = { ...SMALL, masters: { count: 1, size: "m6i.4xlarge" } };
  await install(SMALL);
  await install(large);
  await up(large);
  expect(all("InstanceState").map(({ name }) => name)).toEqual(["ocp-master-0-start-m6i.4xlarge"]);
});
