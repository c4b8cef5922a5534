// Resizes and growths that the cloud refuses, and that the provider then takes for done.
import { setFault } from "../../../lab/faults";
import { machine, nodes, world } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

async function failingUnder(fault, stack) {
  setFault(fault, true);
  return stack.failingUp().finally(() => setFault(fault, false));
}

export function failedStart(stack, { size }) {
  test("a worker that the cloud does not start after its resize is started by the next update", async () => {
    stack.set({ workers: { size } });
    await failingUnder("start-fails", stack);
    expect((await machine("worker-0")).running).toBe(false);
    await stack.up();
    expect((await nodes()).join()).not.toContain("!");
    const { machines } = await stack.outputs();
    expect(machines.filter(({ role }) => role === "worker").map((worker) => worker.size)).toEqual([size, size]);
  });

  endsOnEmptyPreview(stack);
}

/** This provider reads the server at the end of its second attempt, and so corrects the state by itself. */
export function failedResize(stack, { size }) {
  test("a resize that the cloud has refused is not taken for done", async () => {
    await stack.with({ workers: { size } }, async () => {
      await failingUnder("resize-fails", stack);
      expect((await stack.failingUp()).output).toMatch(
        /worker-0 was drained, and has not become what the settings ask/,
      );
    });
  });
}

export function failedGrowth(stack) {
  test("a growth that the cloud has refused is not taken for done, and follows a refresh", async () => {
    const { nfsVolumeId } = await stack.outputs();
    const sizeGb = stack.get("nfs").sizeGb + 1;
    stack.set({ nfs: { sizeGb } });
    await failingUnder("resize-fails", stack);
    expect((await stack.failingUp()).output).toMatch(/The NFS volume has not grown from \d+ GB/);
    await stack.up("--refresh");
    expect((await world()).volumes.find(({ id }) => id === nfsVolumeId).sizeGb).toBe(sizeGb);
  });
}
