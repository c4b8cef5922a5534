import { writeFileSync } from "node:fs";
import { inLab } from "../../../lab/places";
import { run } from "../../../lab/shell";
import { newSshKey } from "../../support/stacks";
import { onOneCloud } from "../support/long";
import { onBastion, placement } from "../support/machines";
import { expectDataIntact } from "./data";

async function expectRefused(stack, settings, message) {
  const { output, everyChange } = await stack.with({ ...settings, tags: { would: "change" } }, () => stack.failingUp());
  expect(output).toMatch(message);
  expect(everyChange).toEqual([]);
  await expectDataIntact();
}

/** The second argument has this cloud's names for other images, zones, and a volume type. */
export function edits(stack, { newer, zones, volumeType }) {
  const key = newSshKey("a colleague's key: {{ 1 }} $(id)");

  async function logIn() {
    const { sshCommand, knownHosts } = await stack.outputs();
    const [identity, known] = [inLab("tmp/key"), inLab("tmp/known_hosts")];
    writeFileSync(identity, key.privateKey, { mode: 0o600 });
    writeFileSync(known, knownHosts);
    return run([
      ...sshCommand.split(" "),
      "-i",
      identity,
      "-oBatchMode=yes",
      `-oUserKnownHostsFile=${known}`,
      "sudo oc get nodes",
    ]);
  }

  test("new images, root disks and an SSH key touch no machine, and the key lets its owner in", async () => {
    const before = await placement();
    stack.set({ ...newer, ssh: { authorizedKeys: [key.publicKey] } });
    const { changes } = await stack.up();
    stack.set({ coreosImage: undefined });
    expect(changes).toEqual(["replace Command ocp-access", "replace Command ocp-rotate"]);
    expect(await placement()).toEqual(before);
    expect(await logIn()).toContain("worker-1");
    await expectDataIntact();
  });

  test("a change of the volume's zone and type is refused before any resource, even without a preview", () =>
    expectRefused(
      stack,
      { zones, nfs: { type: volumeType } },
      RegExp(
        `(?=.*its zone\\) +is ${zones[0]}.*would replace it)(?=.*nfs.type +is ${volumeType}.*would replace it)`,
        "s",
      ),
    ));

  onOneCloud(stack, "shrinking", () => {
    test("a smaller volume is refused", () =>
      expectRefused(stack, { nfs: { sizeGb: 9 } }, /has 10 GB and cannot shrink/));
  });

  onOneCloud(stack, "by force", () => {
    test("the engine itself refuses to replace the volume", async () => {
      const { urn } = (await stack.resources()).find((resource) => /:(Volume|Disk)::ocp-nfs$/.test(resource.urn));
      const { failed, output } = await stack.attempt(["up", "--yes", "--skip-preview", "--replace", urn]);
      expect([failed, output]).toEqual([true, expect.stringContaining("may not be replaced")]);
      await expectDataIntact();
    });
  });

  test("the volume grows with its file system, and a removed key no longer works", async () => {
    const gigabytes = async () => Math.round(Number(await onBastion("df --output=size /srv/nfs | tail -1")) / 2 ** 20);
    expect(await gigabytes()).toBe(10);
    stack.set({ nfs: { sizeGb: 15 }, ssh: undefined });
    expect((await stack.up()).changes).toEqual([
      "replace Command ocp-access",
      "replace Command ocp-nfs",
      "replace Command ocp-rotate",
      "update Volume ocp-nfs",
    ]);
    expect(await gigabytes()).toBe(15);
    await expect(logIn()).rejects.toThrow(/Permission denied/);
    await expectDataIntact();
  });
}

export function refusedEverywhere(stack) {
  test.each([
    [
      "the cluster's identity",
      { name: "other", masters: { count: 1 }, reinstall: 1 },
      /name +is other.*masters\.count.*reinstall/s,
    ],
    ["a misspelt key", { proxy: { htps: "http://proxy.example.net:3128" } }, /proxy\.htps +unknown key/],
  ])("a change of %s is refused likewise", (_, settings, message) => expectRefused(stack, settings, message));
}
