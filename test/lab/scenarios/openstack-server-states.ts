import { askCloud } from "../../../lab/cloud";
import { setFault } from "../../../lab/faults";
import { machine, placement } from "../support/machines";

export function serverInError(stack) {
  test("a server that Nova finds no host for is named with its fault, and with the way out", async () => {
    const before = await placement();
    const { output } = await stack.with({ pools: { odd: { size: "unplaceable" } } }, async () => {
      await stack.failingUp();
      return stack.attempt(["preview"]);
    });
    expect(output).toMatch(/odd-0 +never started: No valid host was found.*pulumi up --refresh/s);
    await askCloud("terminate", /server delete --wait ([\w-]+)/.exec(output)[1]);
    await stack.up("--refresh");
    expect(await placement()).toEqual(before);
  });

  test("a refresh while a server is in ERROR does not stop its rebuild", async () => {
    const { id } = await machine("worker-1");
    setFault("nothing-boots", true);
    await askCloud("reset-state", id, "error");
    try {
      const { changes } = await stack.with({ rebuild: { "worker-1": 9 } }, () => stack.preview("--refresh"));
      expect(changes).toContain("replace Instance ocp-worker-1");
    } finally {
      await askCloud("reset-state", id, "active");
      setFault("nothing-boots", false);
    }
  });
}
