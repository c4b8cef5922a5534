// The command that users run on a real account, here on an AWS that throttles and gives old answers.
import { readFileSync } from "node:fs";
import execa from "execa";
import { setFault } from "../../lab/faults";
import { inLab } from "../../lab/places";
import { leftovers } from "./support/machines";
import { MINUTES, Stack } from "./support/stack";

const stack = new Stack("aws");

test(
  "a trial passes every stage, leaves nothing, and does not touch the stack file",
  async () => {
    stack.set({ workers: { count: 1 } });
    const before = readFileSync(inLab("project/Pulumi.aws.yaml"), "utf8");
    setFault("unsteady-cloud", true);
    const args = ["trial", "--stack=aws", "--resize-to=m6i.2xlarge", "--yes"];
    await execa("shiftyard", args, { cwd: stack.cwd, timeout: 40 * MINUTES });
    const { stages } = JSON.parse(readFileSync(inLab("project/trial.json"), "utf8"));
    expect(stages.filter(({ passed }) => !passed)).toEqual([]);
    expect([stages.length, await leftovers(), await stack.resources()]).toEqual([8, [], undefined]);
    expect(readFileSync(inLab("project/Pulumi.aws.yaml"), "utf8")).toBe(before);
    expect(readFileSync(inLab("logs/cloud.log"), "utf8")).toMatch(/unsteady: RequestLimitExceeded/);
  },
  45 * MINUTES,
);
