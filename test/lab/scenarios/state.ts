import { inLongRun } from "../support/long";
import { placement } from "../support/machines";
import { Stack } from "../support/stack";

export function droppedOutputs(stack) {
  let wrapped;
  let before;

  test("a program that exports nothing changes nothing", async () => {
    const wrapper = [
      "index.ts",
      'require("shiftyard").program;',
      '() => require("shiftyard").program().then(() => ({}));',
    ];
    wrapped = new Stack(stack.name, stack.copyTo("wrapped", [wrapper]));
    before = await placement();
    expect((await wrapped.up()).changes).toEqual([]);
    expect(await wrapped.outputs()).toEqual({});
  });

  inLongRun("its report", () => {
    test("shows no change", async () => {
      expect(await wrapped.report()).toMatchObject({ verdict: "no-change" });
    });
  });

  test("after its update the cluster is still known: a downgrade is refused, and nothing is to do", async () => {
    const { output, changes } = await wrapped.with({ version: "4.20.9" }, () => wrapped.failingUp());
    expect(output).toMatch(
      RegExp(`version +is 4.20.9, but the cluster runs ${stack.get("version")} and cannot be downgraded`),
    );
    expect(changes).toEqual([]);
    expect([(await stack.up()).changes, await placement()]).toEqual([[], before]);
  });
}

export function renamedStack(stack) {
  test("a stack that is renamed keeps its state", async () => {
    await stack.spawn(["stack", "rename", "renamed"]);
    const renamed = new Stack("renamed");
    const { changes } = await renamed
      .preview("--refresh")
      .finally(() => renamed.spawn(["stack", "rename", stack.name]));
    expect(changes).toEqual([]);
  });
}
