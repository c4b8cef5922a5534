// A lab installs once, and then runs its scenarios. None of them needs another, so any one can run alone.
import { IS_LONG_RUN } from "./long";

const chosen = process.env.SHIFTYARD_LAB_ONLY?.split(",").filter(Boolean) ?? [];
const declared = [];

// A misspelt name would otherwise pass with the install alone.
beforeAll(() => {
  const unknown = chosen.filter((name) => !declared.includes(name));
  if (unknown.length > 0) {
    throw new Error(`SHIFTYARD_LAB_ONLY names ${unknown.join(", ")}, but this lab has: ${declared.join(", ")}`);
  }
});

/** A scenario that is not chosen is never declared to Jest, because CI counts a skipped test as failed. */
export function scenario(name, tests) {
  declared.push(name);
  if (chosen.length === 0 || chosen.includes(name)) describe(name, tests);
}

/** CI leaves such a scenario to the long run. */
export function longScenario(name, tests) {
  if (IS_LONG_RUN) scenario(name, tests);
}

/** A scenario that updates the stack ends with this check, so that the next one inherits no work. CI saves the preview. */
export function endsOnEmptyPreview(stack) {
  if (!IS_LONG_RUN) return;
  test("afterwards the preview is empty", async () => {
    expect((await stack.preview()).everyChange).toEqual([]);
  });
}
