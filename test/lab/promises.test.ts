// A cluster from the first release, under today's code: flags, failed and killed updates, and what a cloud can lose.
import { openInstalled } from "./migration/open";
import { targetedRebuild, retriedRebuild } from "./promises/guards";
import { droppedOutputs, renamedStack } from "./promises/memory";
import { stalledUpgrade } from "./promises/upgrade";
import { destroyKeeps, keptVolumes, lostStateVolume, returningMachine } from "./promises/volumes";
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
