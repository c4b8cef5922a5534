// No master goes without a drain, a backup and a check of the quorum in the same update.
import { askCloud } from "../../../lab/cloud";
import { eventually } from "../../../lab/shell";
import { etcdOverrides, machine, nodes, oc, onBastion, placement } from "../support/machines";

const backups = () => onBastion("ls /srv/shiftyard/backups 2>/dev/null || true");

export function targetedRebuild(stack) {
  test("a rebuild that targets the machine alone is refused, and so is a forced replacement", async () => {
    const [urn, before] = [await stack.urnOf(":Instance::ocp-master-0"), await placement()];
    const { failed, output } = await stack.with({ rebuild: { "master-0": 2 } }, () =>
      stack.attempt(["up", "--yes", "--skip-preview", "--target", urn, "--target-dependents"]),
    );
    expect([failed, output]).toEqual([true, expect.stringContaining("master-0 was not drained in this update")]);
    const forced = await stack.attempt(["up", "--yes", "--replace", urn]);
    expect([forced.failed, forced.output]).toEqual([true, expect.stringContaining("replaced with no drain")]);
    expect(await placement()).toEqual(before);
  });
}

export function retriedRebuild(stack) {
  test("after the cloud has refused to terminate a drained master, the next attempt checks the quorum again", async () => {
    const [first, second, before, earlier] = [
      await machine("master-0"),
      await machine("master-1"),
      await placement(),
      await backups(),
    ];
    const guards = await oc(["get", "pods", "--all-namespaces", "--selector=app=guard", "--output=name"]);
    expect(guards.match(/guard-master-0/g)).toHaveLength(4);
    stack.set({ rebuild: { "master-0": 2 } });
    await askCloud("deny-termination", first.id);
    expect((await stack.failingUp()).output).toContain("UnauthorizedOperation");
    await askCloud("allow-termination", first.id);
    expect(await nodes()).toContain("master-0!");
    expect(await backups()).not.toBe(earlier);

    await askCloud("stop", second.id);
    const { output } = await stack.with({ timeouts: { nodes: "10s" } }, () => stack.failingUp());
    expect(output).toMatch(/a quorum that would outlast master-0.*master-0 was not touched/s);
    expect(await placement()).toEqual(before);
  });

  test("once the other master is back, it is drained again and rebuilt", async () => {
    const before = await placement();
    await askCloud("start", (await machine("master-1")).id);
    await eventually("the master", 120, async () => (await nodes()).includes("master-1"));
    expect((await stack.up()).output).toMatch(/Backing up etcd.*Draining master-0/s);
    expect(await placement()).toEqual({ ...before, "ocp-master-0": expect.not.stringMatching(before["ocp-master-0"]) });
    expect((await nodes()).join()).not.toContain("!");
    expect(await etcdOverrides()).toBeUndefined();
  });
}
