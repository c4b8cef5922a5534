// What only stops an install must not lock out a cluster that runs.
import * as pulumi from "@pulumi/pulumi";
import { checkStackFile } from "../../../model/config/stack-file";
import { buildCluster } from "../../../stacks/build";
import { stackScope } from "../../../stacks/program";
import { created, finished, nextUpdate, startMocks } from "../../support/mocks";
import { MINIMAL, pullSecret, stackFile, V3 } from "../../support/stacks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: async () => {},
}));

// A rule that a later release brings, and that objects to a name which earlier ones took.
let mockIsStrict;
jest.mock("../../../model/rules/dns", () => {
  const { installProblem } = jest.requireActual("../../../model/problems");
  const actual = jest.requireActual("../../../model/rules/dns");
  const later = { reads: ["name"], check: () => (mockIsStrict ? [installProblem("name", "would not install.")] : []) };
  return { ...actual, dnsRules: [...actual.dnsRules, later] };
});

// The mocks have no GCP, so a nested stack ends once it has passed its refusals.
jest.mock("../../../components/clouds", () => {
  const actual = jest.requireActual("../../../components/clouds");
  return {
    ...actual,
    openCloud: (plan, opts) => (plan.cloud === "gcp" ? { zones: [] } : actual.openCloud(plan, opts)),
  };
});
jest.mock("../../../stacks/nested", () => ({
  nested: async (request) => {
    const { source } = await jest.requireActual("../../../stacks/load/nested").loadNested(request);
    return { outputs: { source } };
  },
}));

const REFUSED = /name +would not install\.\n/;
const SMALL = { masters: { count: 1 }, workers: { count: 0 } };
const NESTED = { cloud: "gcp", kind: "nested" };

async function up(more) {
  const settings = { ...MINIMAL, pullSecret: pullSecret("me:CANARY"), ...more };
  try {
    return await finished((await buildCluster({ settings, problems: [] }, () => false, stackScope())).outputs);
  } finally {
    await pulumi.runtime.waitForRPCs();
  }
}

const warnings = () => console.warn.mock.calls.join("\n");

async function installNested() {
  const { source } = await up(NESTED);
  const state = { format: 1, identity: "00", revision: 1, machines: [], dataVolumes: [], guest: source };
  await nextUpdate({ state: { state } });
}

beforeEach(() => {
  mockIsStrict = false;
  return startMocks();
});

test.each([SMALL, V3, NESTED])("a new cluster of %j is refused before its identity is recorded", async (settings) => {
  mockIsStrict = true;
  await expect(up(settings)).rejects.toThrow(REFUSED);
  expect(created.filter(({ type }) => !/^pulumi:|:Memory$/.test(type))).toEqual([]);
});

test.each([SMALL, V3])("a running cluster of %j gets a warning, and its edit", async (settings) => {
  await up(settings);
  await nextUpdate();
  mockIsStrict = true;
  const { settingsRecord } = await up({ ...settings, tags: { team: "new" } });
  expect(settingsRecord.tags).toEqual({ team: "new" });
  expect(warnings()).toContain("name would not install. The cluster is installed already");
});

test("a running nested cluster gets a warning, but is not erased for an install that would fail", async () => {
  await installNested();
  mockIsStrict = true;
  await up(NESTED);
  expect(warnings()).toContain("name would not install.");
  await expect(up({ ...NESTED, reinstall: 1 })).rejects.toThrow(REFUSED);
});

test("the state of a cluster that was destroyed excuses nothing", async () => {
  await up(SMALL);
  await nextUpdate({ identity: { hex: "ff" } });
  mockIsStrict = true;
  await expect(up(SMALL)).rejects.toThrow(REFUSED);
});

test("a stack file has the error, unless its cluster is said to be installed", () => {
  mockIsStrict = true;
  expect(checkStackFile(stackFile()).config).toBeUndefined();
  const { config, problems } = checkStackFile(stackFile(), { installed: true });
  expect([config.name, problems]).toEqual(["ocp", [expect.objectContaining({ path: "name", warning: true })]]);
});
