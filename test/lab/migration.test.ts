// The migration of one of the lab's stacks. run.ts says which, and in what condition.
import { openInstalled, openStopped } from "./scenarios/migration";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(20 * MINUTES);

const [name, condition = "installed"] = process.env.SHIFTYARD_LAB_CASE.split(":");
const open = { installed: openInstalled, stopped: openStopped }[condition];

describe(`${name}, ${condition}`, () => open(new Stack(name)));
