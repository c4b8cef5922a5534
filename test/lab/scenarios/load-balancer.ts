// What holds for every load balancer but the one bastion's.
import { run } from "../../../lab/shell";
import { leftovers, machine, nodes, placement, world } from "../support/machines";
import { expectReleasedUrns } from "./install";

const members = async () =>
  new Set(((await world()).listeners ?? []).flatMap((listener) => listener.members.map(({ address }) => address)));

export function installBehindBalancer(stack, wanted) {
  test("one up ends with every node Ready, and with a console that answers", async () => {
    stack.set({ backup: { onDestroy: "delete" } });
    await stack.up();
    const { consoleUrl, loadBalancerAddress, bastionAddress } = await stack.outputs();
    expect(await nodes()).toEqual(wanted);
    expect(await run(["curl", "--silent", "--insecure", "--fail", consoleUrl])).toContain("router");
    expect([undefined, bastionAddress]).not.toContain(loadBalancerAddress);
    await expectReleasedUrns(stack);
  });
}

export function bootstrapLeavesBalancer(stack) {
  test("the next up takes the bootstrap node out of the load balancer and the cloud, and moves no other", async () => {
    const [before, { address }] = [await placement(), await machine("bootstrap")];
    const others = [...(await members())].filter((member) => member !== address);
    const { everyChange } = await stack.up();
    expect(
      everyChange.filter((change) => !/^(delete|update) \w+ \S*bootstrap|^update \w*BackendService/.test(change)),
    ).toEqual([]);
    expect(await placement()).toEqual({ ...before, "ocp-bootstrap": undefined });
    expect([others.length > 0, await members()]).toEqual([true, new Set(others)]);
  });

  test("after a refresh the preview is empty", async () => {
    expect((await stack.preview("--refresh", "--expect-no-changes")).everyChange).toEqual([]);
  });
}

export function destroyLeavesNothing(stack) {
  test("destroy leaves nothing", async () => {
    await stack.destroy();
    expect([await leftovers(), await members()]).toEqual([[], new Set()]);
  });
}
