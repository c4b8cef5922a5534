// How a pool's options reach its machines on AWS, and what is looked up before.
import { all, answers, created, install, lookups, startMocks, up } from "../../support/mocks";
import { EXISTING } from "../../support/stacks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: async () => {},
}));

const GROUP = "sg-0000000a";
const SMALL = { masters: { count: 1 }, workers: { count: 0 } };
const withPool = (db, more = {}) => ({ ...SMALL, ...more, pools: { db } });
const named = (type, name) => all(type).find((resource) => resource.name === `ocp-${name}`);
const failWith = (details) => () => Promise.reject({ details });

function answerWithWhatExists() {
  answers.getSecurityGroups = () => ({ vpcIds: ["vpc-shared"] });
  answers.getInstanceProfile = () => ({ roleArn: "arn:aws:iam::123456789012:role/db" });
}

beforeEach(async () => {
  await startMocks();
  answerWithWhatExists();
});

test("a pool's machines get its options, of which the disk alone is ignored afterwards", async () => {
  await up(withPool({ diskType: "io2", diskIops: 4000, securityGroups: [GROUP], instanceProfile: "db" }, EXISTING));
  const [instance, port] = [named("Instance", "db-0"), named("NetworkInterface", "db-0")];
  expect(instance.inputs).toMatchObject({
    rootBlockDevice: { volumeType: "io2", iops: 4000, encrypted: true },
    iamInstanceProfile: "db",
    metadataOptions: { httpTokens: "required", httpPutResponseHopLimit: 1 },
  });
  expect(port.inputs.securityGroups).toEqual(["ocp-nodes-id", GROUP]);
  const ignored = [...instance.options.ignorechangesList, ...port.options.ignorechangesList];
  expect(ignored).toContain("rootBlockDevice");
  expect(ignored).not.toContain("iamInstanceProfile");
  expect(port.options.ignorechangesList).not.toContain("securityGroups");
  expect(named("Instance", "master-0").inputs.rootBlockDevice.volumeType).toBe("gp3");
  expect(named("Instance", "master-0").inputs).not.toHaveProperty("iamInstanceProfile");
});

test.each([
  [{ getSecurityGroups: () => ({ vpcIds: [] }) }, EXISTING, /securityGroups +has sg-0000000a, which this account/],
  [{ getSecurityGroups: () => ({ vpcIds: ["vpc-other"] }) }, EXISTING, /of vpc-other, but the machines are in vpc-sh/],
  [{}, {}, /of vpc-shared, but the stack makes a VPC of its own/],
  [{ getInstanceProfile: failWith("couldn't find resource") }, EXISTING, /instanceProfile +is db, but this account/],
  [{ getInstanceProfile: () => ({}) }, EXISTING, /instanceProfile +is db, which holds no role/],
])("what the options name is refused before any resource: %#", async (given, network, message) => {
  Object.assign(answers, given);
  await expect(up(withPool({ securityGroups: [GROUP], instanceProfile: "db" }, network))).rejects.toThrow(message);
  expect(created.filter(({ type }) => type.startsWith("aws:"))).toEqual([]);
});

test("a group of the stack's own VPC is taken, and so is a profile that may not be read", async () => {
  await install(SMALL);
  answerWithWhatExists();
  answers.getVpc = () => ({ tags: { "shiftyard:cluster": "ocp.example.com" } });
  answers.getInstanceProfile = failWith("AccessDenied");
  await up({ ...SMALL, masters: { count: 1, securityGroups: [GROUP], instanceProfile: "db" } });
  expect(named("NetworkInterface", "master-0").inputs.securityGroups).toContain(GROUP);
  expect(named("Instance", "master-0").inputs.iamInstanceProfile).toBe("db");
});

test("GPU machines count against their own quota, which is read only for them", async () => {
  answers.getServiceQuota = ({ quotaCode }) => ({ value: quotaCode === "L-DB2E81BA" ? 16 : 1000 });
  answers.getInstances = ({ filters: [{ values }] }) => ({ ids: values.includes("g*.xlarge") ? ["theirs"] : [] });
  await expect(up(withPool({ count: 2, size: "g5.2xlarge" }))).rejects.toThrow(
    /1 problem.*L-DB2E81BA, of G and VT instances' vCPUs, +is too low: this update needs 16 more, and 12 of 16/s,
  );
  expect(lookups.filter(({ token }) => token.includes("Quota"))).toHaveLength(3);
});
