// What an update records and touches when the engine leaves some of its steps as they were, as --target does.
import { all, created, install, plain, remembered, startMocks, up } from "../../support/mocks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: async () => {},
}));

const SMALL = { workers: { count: 1, dataVolumes: { sizeGb: 5 } } };
const leftOut = (step) => ({ [`ocp-${step}`]: { triggers: ["an earlier run"] } });
const named = (type, name) => all(type).find((resource) => resource.name === `ocp-${name}`);

beforeEach(() => startMocks());

test("an upgrade is recorded only if its steps have run", async () => {
  await install(SMALL, leftOut("upgrade"));
  const { state } = await up({ ...SMALL, version: "4.20.40" });
  expect([state.operations.version, remembered.upgrade.note.version]).toEqual(["4.20.33", "4.20.40"]);
});

test("each attempt to rebuild a master has a drain of its own", async () => {
  await install(SMALL);
  const attempts = [];
  for (let count = 0; count < 2; count++) {
    created.length = 0;
    await up({ ...SMALL, rebuild: { "master-0": 1 } });
    attempts.push(plain(plain(named("RandomId", "drain-master-0").inputs.keepers).attempt));
  }
  expect(new Set(attempts).size).toBe(2);
});

test("a worker does not go if its drain is left out", async () => {
  await install(SMALL, leftOut("nodes"));
  await expect(up({ workers: { count: 0 } })).rejects.toThrow(/worker-0 can go only in a whole update/);
});

test("the backups and the data volumes are kept by default, also those of a machine that has gone", async () => {
  await install(SMALL);
  const { keptVolumes } = await up({ workers: { count: 0 } });
  const retained = ["state", "worker-0-data-0"].map((name) => named("Volume", name).options.retainondelete);
  expect([retained, keptVolumes]).toMatchObject([[true, true], [{ name: "ocp-worker-0-data-0" }]]);
});
