// A cluster from the first release, under today's code: flags, failed and killed updates, and what a cloud can lose.
import { bastionChecks, exposure } from "./scenarios/bastion";
import { openInstalled } from "./scenarios/migration";
import { retriedRebuild, targetedRebuild } from "./scenarios/rebuild-master";
import { stalledUpgrade } from "./scenarios/stalled-upgrade";
import { droppedOutputs, renamedStack } from "./scenarios/state";
import {
  DB,
  destroyKeeps,
  forcedReplacement,
  keptVolumes,
  lostStateVolume,
  returningMachine,
} from "./scenarios/volumes";
import { endsOnEmptyPreview, scenario } from "./support/scenario";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("aws");

beforeAll(() => stack.set({ workers: { count: 1 }, pools: DB }));

describe("the migration", () => openInstalled(stack, { withData: true }));

scenario("bastion", () => {
  exposure();
  bastionChecks();
});
scenario("forced-replacement", () => forcedReplacement(stack));
scenario("dropped-outputs", () => droppedOutputs(stack));
scenario("rebuild-master", () => {
  targetedRebuild(stack);
  retriedRebuild(stack);
  endsOnEmptyPreview(stack);
});
scenario("upgrade", () => stalledUpgrade(stack));
scenario("volumes", () => {
  keptVolumes(stack);
  lostStateVolume(stack);
  returningMachine(stack);
});
// Its preview also shows that the scenarios before it have left nothing to do.
scenario("rename", () => renamedStack(stack));
scenario("destroy", () => destroyKeeps(stack));
