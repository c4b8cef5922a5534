// The whole program refuses these edits before it declares a cloud resource or a step. Each lab shows one on the real engine.
import { created, install, startMocks, up } from "../../support/mocks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: async () => {},
}));

const INSTALLED = { workers: { count: 1, dataVolumes: { sizeGb: 3 } }, pools: { db: { count: 1, slot: 1 } } };

test.each([
  [
    "another identity and a reinstall",
    { name: "other", masters: { count: 1 }, reinstall: 1 },
    /name +is other.*masters\.count.*reinstall/s,
  ],
  ["a smaller NFS volume", { nfs: { sizeGb: 9 } }, /has 300 GB and cannot shrink/],
  ["dropping the data volumes", { workers: { count: 1 } }, /workers\.dataVolumes\.count +is 0, but each machine has 1/],
  [
    "renaming a pool onto its own addresses",
    { pools: { ml: { count: 1, slot: 1 } } },
    /pools\.ml +would give ml-0 the address .* which db-0 has/,
  ],
])("an installed cluster refuses %s", async (_, edit, message) => {
  await startMocks();
  await install(INSTALLED);
  await expect(up({ ...INSTALLED, ...edit })).rejects.toThrow(message);
  expect(created.filter(({ type }) => /^(aws|command):/.test(type))).toEqual([]);
});
