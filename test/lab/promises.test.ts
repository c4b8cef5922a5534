// A cluster from the first release, under today's code: flags, failed and killed updates, and what a cloud can lose.
import { openInstalled } from "./scenarios/migration";
import { targetedRebuild, retriedRebuild } from "./scenarios/rebuild-master";
import { droppedOutputs, renamedStack } from "./scenarios/state";
import { stalledUpgrade } from "./scenarios/stalled-upgrade";
import { destroyKeeps, keptVolumes, lostStateVolume, returningMachine } from "./scenarios/volumes";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("aws");

beforeAll(() => stack.set({ workers: { count: 1 }, pools: { db: { dataVolumes: { sizeGb: 3 } } } }));

describe("the migration", () => openInstalled(stack));
describe("a program that exports nothing", () => droppedOutputs(stack));
describe("taking a master down", () => {
  targetedRebuild(stack);
  retriedRebuild(stack);
});
describe("an upgrade", () => stalledUpgrade(stack));
describe("volumes", () => {
  keptVolumes(stack);
  lostStateVolume(stack);
  returningMachine(stack);
});
describe("the end", () => {
  renamedStack(stack);
  destroyKeeps(stack);
});
