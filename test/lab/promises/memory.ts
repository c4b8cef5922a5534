import { placement } from "../support/machines";
import { Stack } from "../support/stack";

export function droppedOutputs(stack) {
  test("after its update the cluster is still known: nothing is to do, and a downgrade is refused", async () => {
    const wrapper = [
      "index.js",
      'require("shiftyard").program;',
      '() => require("shiftyard").program().then(() => ({}));',
    ];
    const wrapped = new Stack(stack.name, stack.copyTo("wrapped", [wrapper]));
    const before = await placement();
    expect((await wrapped.up()).changes).toEqual([]);
    expect(await wrapped.outputs()).toEqual({});

    expect(await wrapped.report()).toMatchObject({ verdict: "no-change" });
    const { output } = await wrapped.with({ version: "4.20.9" }, () => wrapped.failingUp());
    expect(output).toMatch(/version +is 4\.20\.9, but the cluster runs 4\.20\.33 and cannot be downgraded/);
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
