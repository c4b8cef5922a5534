import { writeFileSync } from "node:fs";
import { AMIS } from "../../../lab/aws/images";
import { inLab } from "../../../lab/places";
import { run } from "../../../lab/shell";
import { newSshKey } from "../../support/stacks";
import { onBastion, placement } from "../support/machines";
import { expectDataIntact } from "./data";

export function edits(stack) {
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

  test("new images, sizes and an SSH key touch no machine, and the key lets its owner in", async () => {
    const before = await placement();
    stack.set({
      bastion: { image: AMIS[0].id, size: "m6i.xlarge", diskGb: 40 },
      coreosImage: AMIS[4].id,
      masters: { size: "m6i.2xlarge", diskGb: 200 },
      ssh: { authorizedKeys: [key.publicKey] },
    });
    const { changes, output } = await stack.up();
    stack.set({ coreosImage: undefined });
    expect(changes).toEqual(["replace Command ocp-access"]);
    expect(output).toContain("master-0 stays m6i.xlarge");
    expect(await placement()).toEqual(before);
    expect(await logIn()).toContain("worker-1");
    await expectDataIntact();
  });

  test.each([
    [
      "the volume's zone",
      { zones: ["us-east-1b", "us-east-1a", "us-east-1c"] },
      /its zone\) +is us-east-1b.*would replace it/,
    ],
    ["the volume's type", { nfs: { sizeGb: 10, type: "gp2" } }, /nfs\.type +is gp2.*would replace it/],
    ["a smaller volume", { nfs: { sizeGb: 9 } }, /has 10 GB and cannot shrink/],
    [
      "the cluster's identity",
      { name: "other", masters: { count: 1 }, reinstall: 1 },
      /name +is other.*masters\.count.*reinstall/s,
    ],
    ["a misspelt key", { proxy: { htps: "http://proxy.example.net:3128" } }, /proxy\.htps +unknown key/],
  ])("a change of %s is refused before any resource, even without a preview", async (_, settings, message) => {
    const { output, everyChange } = await stack.with({ ...settings, tags: { would: "change" } }, () =>
      stack.failingUp(),
    );
    expect(output).toMatch(message);
    expect(everyChange).toEqual([]);
    await expectDataIntact();
  });

  test("the engine itself refuses to replace the volume", async () => {
    const { urn } = (await stack.resources()).find((resource) => resource.urn.endsWith(":Volume::ocp-nfs"));
    const { failed, output } = await stack.attempt(["up", "--yes", "--skip-preview", "--replace", urn]);
    expect([failed, output]).toEqual([true, expect.stringContaining("may not be replaced")]);
    await expectDataIntact();
  });

  test("the volume grows with its file system, and a removed key no longer works", async () => {
    const gigabytes = async () => Math.round(Number(await onBastion("df --output=size /srv/nfs | tail -1")) / 2 ** 20);
    expect(await gigabytes()).toBe(10);
    stack.set({ nfs: { sizeGb: 15 }, ssh: undefined });
    expect((await stack.up()).changes).toEqual([
      "replace Command ocp-access",
      "replace Command ocp-nfs",
      "update Volume ocp-nfs",
    ]);
    expect(await gigabytes()).toBe(15);
    await expect(logIn()).rejects.toThrow(/Permission denied/);
    await expectDataIntact();
  });
}
