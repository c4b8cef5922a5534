// One cluster's life, from the lab's own stack. The parts share it and run in this order.
import { bastionChecks } from "./cluster/bastion";
import { edits } from "./cluster/edits";
import { endOfLife } from "./cluster/end-of-life";
import { install } from "./cluster/install";
import { scaling } from "./cluster/scaling";
import { stepRunner } from "./cluster/step-runner";
import { validators } from "./cluster/validators";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("aws");

describe("the install", () => install(stack));
describe("rendered files", validators);
describe("the bastion", bastionChecks);
describe("the step runner", stepRunner);
describe("edits", () => edits(stack));
describe("scaling", () => scaling(stack));
describe("losing the bastion, destroying and adopting", () => endOfLife(stack));
