import { confirmGrowth, confirmResize } from "../../../components/confirm";

jest.mock("node:timers/promises", () => ({ setTimeout: async () => {} }));
// Plain values stand for outputs, so that a refusal is an ordinary rejection.
jest.mock("@pulumi/pulumi", () => ({
  RunError: Error,
  runtime: { isDryRun: () => false },
  all: (values) => ({ apply: (change) => change(values) }),
}));

/** The cloud gives these answers in turn, and then stays with the last. */
const inTurn = (answers) => async () => (answers.length > 1 ? answers.shift() : answers[0]);
const resize = (...answers) =>
  confirmResize("worker-0", { id: "i-1", size: "large", observe: inTurn(answers) }, (id) => `start ${id}`).size;
const growth = (...answers) =>
  confirmGrowth(
    "data",
    { resource: { id: "v" }, sizeGb: 20 },
    { lastGb: 10, wantedGb: 20 },
    { findVolume: inTurn(answers) },
  ).sizeGb;

test("a size that only the state has is refused", async () => {
  await expect(resize({ size: "small", running: true })).rejects.toThrow(/is small, and large only in .*--refresh/);
  await expect(growth({ sizeGb: 10 })).rejects.toThrow(/has not grown from 10 GB to 20.*--refresh/);
});

test("a machine that is off is named, with its start command", async () => {
  await expect(resize({ size: "large", running: false })).rejects.toThrow(/worker-0 is off.*\n +start i-1/);
});

test("an old answer is waited out", async () => {
  expect(await resize({ size: "small", running: false }, { size: "large", running: true })).toBe("large");
  expect(await growth({ sizeGb: 10 }, { sizeGb: 20 })).toBe(20);
});
