// Resizing and rebuilding. The new sizes stay, as taking them back would be the same rolling update again.
import { readdirSync, readFileSync } from "node:fs";
import { askCloud } from "../../../lab/cloud";
import { inLab } from "../../../lab/places";
import { eventually } from "../../../lab/shell";
import { etcdOverrides, machine, nodes, onBastion, placement } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";
import { expectDataIntact } from "./data";

const ALL = ["master-0", "master-1", "master-2", "worker-0", "worker-1"];

const sizes = async (stack) =>
  Object.fromEntries((await stack.outputs()).machines.map(({ name, size }) => [name, size]));

function etcdMembers() {
  const files = readdirSync(inLab("members"), { recursive: true }).filter((file) => file.endsWith(".member"));
  const members = files.map((file) => JSON.parse(readFileSync(inLab("members", file), "utf8")));
  return Object.fromEntries(members.map(({ name, id }) => [name.split(".")[0], id]));
}

/** The steps and machines that an update touched, in the order in which it began and ended each. */
function turnsOf({ timeline }) {
  return timeline.filter(
    (event) => /(Command ocp-(drain|rejoin)-|Instance ocp-(master|worker))/.test(event) && !event.includes("delete"),
  );
}

function inTurn(names) {
  return names.flatMap((name) =>
    [`Command ocp-drain-${name}`, `Instance ocp-${name}`, `Command ocp-rejoin-${name}`].flatMap((what) => [
      `begin ${what}`,
      `end ${what}`,
    ]),
  );
}

/** `size` and `image` are others than the workers have. */
export function rollingWorkers(stack, { size, image }) {
  test("one worker is resized and the other rebuilt with today's image, one at a time and drained first", async () => {
    const before = await placement();
    stack.set({ workers: { size }, rebuild: { "worker-1": 1 } });
    const update = await stack.with({ coreosImage: image }, () => stack.up());
    expect(turnsOf(update)).toEqual(inTurn(["worker-0", "worker-1"]));
    const [old, now] = [before, await placement()].map((all) => all["ocp-worker-1"].split(" "));
    expect(now.map((part, index) => part === old[index])).toEqual([false, false, true]);
    expect(await placement()).toEqual({ ...before, "ocp-worker-1": now.join(" ") });
    expect(await sizes(stack)).toMatchObject({ "worker-0": size, "worker-1": size });
    expect(await nodes()).toEqual(ALL);
  });

  test("after that the preview is empty, also without the entry in rebuild", async () => {
    stack.set({ rebuild: undefined });
    expect((await stack.preview("--refresh")).everyChange).toEqual([]);
  });
}

/** It rebuilds, since each new machine must be noted on the state volume beside the other's. */
export function workersTogether(stack) {
  test("with maxUnavailable 2, both workers are rebuilt at once", async () => {
    const before = await placement();
    const settings = { workers: { maxUnavailable: 2 }, rebuild: { "worker-0": 5, "worker-1": 5 } };
    const turns = turnsOf(await stack.with(settings, () => stack.up()));
    expect(turns.slice(0, 2).sort()).toEqual(["begin Command ocp-drain-worker-0", "begin Command ocp-drain-worker-1"]);
    const after = await placement();
    expect(Object.keys(after).filter((name) => after[name] !== before[name])).toHaveLength(2);
    const noted = Object.values(JSON.parse(await onBastion("cat /srv/shiftyard/done/machine-ids")));
    const { machines } = await stack.outputs();
    // It also has the workers that earlier scenarios have removed.
    expect(noted).toEqual(expect.arrayContaining(machines.flatMap(({ id, role }) => (role === "bastion" ? [] : [id]))));
    expect(await nodes()).toEqual(ALL);
  });

  endsOnEmptyPreview(stack);
}

export function rollingMasters(stack, { size }) {
  test("the masters are resized one at a time, and one is rebuilt with a new member of etcd, through an interruption", async () => {
    const [before, members] = [await placement(), etcdMembers()];
    stack.set({ masters: { size }, rebuild: { "master-2": 1 } });
    await stack.interruptAt("master-0.ocp.example.com has joined");
    // The first master has its size already. Its drain runs again all the same.
    const turns = inTurn(["master-0", "master-1", "master-2"]).filter(
      (turn) => !turn.endsWith("Instance ocp-master-0"),
    );
    expect(turnsOf(await stack.up())).toEqual(turns);
    expect(await sizes(stack)).toMatchObject({ "master-0": size, "master-1": size, "master-2": size });
    expect(await placement()).toEqual({ ...before, "ocp-master-2": expect.not.stringMatching(before["ocp-master-2"]) });
    expect(etcdMembers()).toEqual({ ...members, "master-2": expect.not.stringMatching(members["master-2"]) });
    expect(await etcdOverrides()).toBeUndefined();
    expect(await nodes()).toEqual(ALL);
  });

  test("with one master lost, a rebuild of another is refused, and the lost one comes back with a new member", async () => {
    const [{ id }, members] = [await machine("master-1"), etcdMembers()];
    await askCloud("terminate", id);
    await eventually("the master to go", 60, async () => !(await machine("master-1")));
    const before = await placement();
    const { output } = await stack.with({ rebuild: { "master-0": 1 }, timeouts: { nodes: "10s" } }, () =>
      stack.failingUp(),
    );
    expect(output).toMatch(/a quorum that would outlast master-0.*1 of 2 other members.*master-0 was not touched/s);
    expect(await placement()).toEqual(before);

    await stack.up("--refresh");
    expect(await placement()).toMatchObject(before);
    expect(etcdMembers()).toEqual({ ...members, "master-1": expect.not.stringMatching(members["master-1"]) });
    expect(await nodes()).toEqual(ALL);
  });

  endsOnEmptyPreview(stack);
}

export function newBastion(stack, { size }) {
  test("the bastion is resized in place, and rebuilt by name with its address, the data and the cluster", async () => {
    const [{ kubeconfig, bastionAddress }, before] = [await stack.outputs(), await placement()];
    stack.set({ bastion: { size } });
    await stack.up();
    expect([await placement(), (await sizes(stack)).bastion]).toEqual([before, size]);
    await eventually("the export", 60, () => expectDataIntact().then(() => true));

    stack.set({ rebuild: { bastion: 1 } });
    await stack.up();
    expect(await placement()).toEqual({ ...before, "ocp-bastion": expect.not.stringMatching(before["ocp-bastion"]) });
    expect(await stack.outputs()).toMatchObject({ kubeconfig, bastionAddress });
    expect(await nodes()).toEqual(ALL);
    await expectDataIntact();
  });

  endsOnEmptyPreview(stack);
}
