// The component, against Pulumi's mocks.
import { inspect } from "node:util";
import * as aws from "@pulumi/aws";
import * as random from "@pulumi/random";
import * as pulumi from "@pulumi/pulumi";
import { OpenShiftCluster } from "../../../stacks/cluster";
import { all, created, finished, lookups, nextUpdate, remembered, startMocks } from "../../support/mocks";
import { EXISTING, MINIMAL, pullSecret } from "../../support/stacks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: async () => {},
}));

const settingsOf = (more = {}) => ({
  ...MINIMAL,
  name: undefined,
  pullSecret: pulumi.secret(pullSecret("me:CANARY")),
  masters: { count: 1 },
  workers: { count: 0 },
  ...more,
});

async function build(name, more = {}, { transform, ...opts } = {}) {
  const cluster = new OpenShiftCluster(name, { settings: settingsOf(more), transform }, opts);
  await cluster.outputs().finally(() => pulumi.runtime.waitForRPCs());
  return cluster;
}

function refusal(...args) {
  // A refusal rejects each of a component's outputs, which Pulumi's runner reports once and Jest would not survive.
  jest.spyOn(OpenShiftCluster.prototype, "pick").mockImplementation(() => undefined);
  return build(...args).then(
    () => "nothing was refused",
    ({ message }) => message,
  );
}

const cloudResources = () => created.filter(({ type }) => type.startsWith("aws:"));

beforeEach(() => startMocks());

test("two clusters fit in a stack, each with its own state and no URN in common", async () => {
  const clusters = await Promise.all([build("blue"), build("green")]);
  expect(await finished(clusters.map(({ apiUrl }) => apiUrl))).toEqual([
    "https://api.blue.example.com:6443",
    "https://api.green.example.com:6443",
  ]);
  const urns = created.map(({ type, name, options }) => `${options?.parent.split("::")[2]} ${type} ${name}`);
  expect(new Set(urns).size).toBe(urns.length);
  expect(Object.keys(remembered)).toEqual(expect.arrayContaining(["blue-state", "green-state"]));
  const strays = created.filter(({ name, type }) => !/^(blue|green)\b/.test(name) && !type.startsWith("pulumi:"));
  expect(strays).toEqual([]);
});

test("two clusters with one name are refused", async () => {
  await build("first", { name: "twin" });
  expect(await refusal("second", { name: "Twin" })).toMatch(/name +is also that of "first"/);
});

test("a setting may be an Output, and the cluster depends on where it comes from", async () => {
  const source = new aws.ec2.Subnet("source", { vpcId: "vpc-shared" });
  const privateSubnets = [source.id.apply(() => "subnet-0000000b")];
  await build("inside", { ...EXISTING, aws: { ...EXISTING.aws, privateSubnets } });
  expect(all("NetworkInterface").find(({ name }) => name === "inside-master-0").inputs.subnetId).toBe(
    "subnet-0000000b",
  );
  expect(all("OpenShiftCluster")[0].options.dependenciesList).toEqual([await finished(source.urn)]);
});

test("what takes the kubeconfig depends on the machines, and gets it as a secret", async () => {
  const cluster = new OpenShiftCluster("used", { settings: settingsOf() });
  await finished(new random.RandomId("user", { byteLength: 1, keepers: { text: cluster.kubeconfig } }).urn);
  const { options } = created.find(({ name }) => name === "user");
  expect(options.dependenciesList).toEqual(expect.arrayContaining([expect.stringMatching(/Instance::used-master-0$/)]));
  expect(await pulumi.isSecret(cluster.kubeconfig)).toBe(true);
});

test("every resource and lookup takes the caller's provider", async () => {
  await build("west", {}, { providers: [new aws.Provider("own", { region: "us-east-1" })] });
  const used = [...cloudResources().map(({ options }) => options.provider), ...lookups.map(({ provider }) => provider)];
  expect(lookups.length).toBeGreaterThan(2);
  expect(new Set(used)).toEqual(new Set([expect.stringContaining("pulumi:providers:aws::own")]));
});

test("a transform reaches its own part alone", async () => {
  const machine = ({ props, opts }) => ({ props: { ...props, monitoring: true }, opts });
  const more = { masters: { count: 3 }, workers: { count: 2 }, pools: { db: { count: 1 } } };
  await build("tuned", more, { transform: { bastion: { machine }, pools: { db: { machine } } } });
  const monitored = all("Instance").filter(({ inputs }) => inputs.monitoring);
  expect(monitored.map(({ name }) => name).sort()).toEqual(["tuned-bastion", "tuned-db-0"]);
});

test("it has the guards of a stack file, and a refusal names the cluster", async () => {
  expect(await refusal("typo", { wokers: {} })).toMatch(/^The cluster "typo" has 1 problem.*Did you mean "workers"/s);
  await build("live");
  await nextUpdate();
  expect(await refusal("live", { version: "4.20.9", nfs: { type: "gp2" } })).toMatch(
    /nfs\.type.*cannot be downgraded/s,
  );
  expect(cloudResources()).toEqual([]);
});

test("a secret is refused where it would show in the state", async () => {
  const dns = { publicZone: pulumi.secret("example.com") };
  expect(await refusal("shown", { dns })).toMatch(/dns\.publicZone +is a secret, but would show/);
});

test("a cluster or a part that is exported shows no secret", async () => {
  const cluster = await build("exported", { pullSecret: pullSecret("me:CANARY") });
  const { bastion } = await finished(cluster.parts);
  const everything = inspect([cluster, bastion], { depth: 3, customInspect: false });
  expect(everything.replaceAll(btoa("me:CANARY"), "CANARY")).not.toContain("CANARY");
});

describe("with a setting that a preview does not know", () => {
  const unknown = () => ({ baseDomain: pulumi.output(pulumi.unknown) });

  test("a new cluster has no resources yet", async () => {
    await startMocks({ "later-identity": { hex: undefined } }, { preview: true });
    await build("later", unknown());
    expect([cloudResources(), console.warn.mock.calls.join()]).toEqual([[], expect.stringContaining("yet to be made")]);
  });

  test("a cluster that exists is refused, since its resources would show as deleted", async () => {
    await build("existing");
    await nextUpdate({}, { preview: true });
    expect(await refusal("existing", unknown())).toMatch(/cannot be checked/);
  });
});
