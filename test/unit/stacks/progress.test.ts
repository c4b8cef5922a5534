// The order of an install's rows in a terminal, which shows only the last of them.
import { all, created, install, startMocks, up } from "../../support/mocks";

jest.mock("../../../components/ssh-access", () => ({
  ...jest.requireActual("../../../components/ssh-access"),
  waitForSsh: jest.fn(),
}));

beforeEach(() => startMocks());

const rowOf = (type, name) => created.findIndex((row) => row.type.endsWith(`:${type}`) && row.name === name);

test("the bastion, whose children the steps are, comes after the node pools", async () => {
  await up();
  expect(rowOf("NodePool", "workers")).toBeGreaterThan(0);
  expect(rowOf("Bastion", "bastion")).toBeGreaterThan(rowOf("NodePool", "workers"));
});

test("a step gets its row once the work before it is done", async () => {
  await up();
  expect(rowOf("Command", "ocp-nodes")).toBeGreaterThan(0);
  expect(rowOf("RemoteStep", "ocp-install-complete")).toBeGreaterThan(rowOf("Command", "ocp-nodes"));
});

test("after the install no step's trigger waits, so that an edit which is killed and reverted still runs it", async () => {
  await install();
  await up();
  const waits = all("RemoteStep").map(({ options }) => options.dependenciesList.length);
  expect(new Set(waits)).toEqual(new Set([0]));
});
