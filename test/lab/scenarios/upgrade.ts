import { setFault } from "../../../lab/faults";
import { imageOf } from "../../../lab/internet/images";
import { BOOTED } from "../../../lab/openshift/operators/version";
import { ocGet, onBastion, placement } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

const history = async () =>
  (await ocGet("clusterversion", "version")).status.history.map((is) => `${is.version} ${is.state}`);
const tools = async () => (await onBastion("openshift-install version")).split(/\s/)[1];
const backups = async () => (await onBastion("ls /srv/shiftyard/backups || true")).split("\n").filter(Boolean);

/** From 4.20.33 to 4.20.40. */
export function failedUpgrade(stack) {
  test("an upgrade that stalls fails at its deadline with the cause, after a backup, and leaves the tools", async () => {
    const before = await backups();
    setFault("upgrade-stalls", true);
    stack.set({ version: "4.20.40", upgrade: { image: imageOf("4.20.40") } });
    const { output } = await stack.with({ timeouts: { upgrade: "30s" } }, () => stack.failingUp());
    expect(output).toMatch(
      /deadline passed while waiting for the upgrade to 4\.20\.40: Cluster operator ingress is degraded/,
    );
    expect([await history(), await tools()]).toEqual([["4.20.40 Partial", "4.20.33 Completed"], "4.20.33"]);
    expect(await backups()).not.toEqual(before);
  });

  test("it resumes, also after an interruption, asks for nothing twice, and replaces no machine", async () => {
    const before = [await placement(), await backups()];
    await stack.interruptAt("Waiting for the upgrade to 4.20.40");
    setFault("upgrade-stalls", false);
    await stack.up();
    expect([await history(), await tools()]).toEqual([["4.20.40 Completed", "4.20.33 Completed"], "4.20.40"]);
    expect([await placement(), await backups()]).toEqual(before);
    stack.set({ upgrade: undefined });
  });

  endsOnEmptyPreview(stack);
}

/** From 4.20 to 4.22.9. */
export function eusUpgrade(stack) {
  test("an admin gate stops an upgrade before anything is asked of the cluster", async () => {
    setFault("admin-gate", true);
    stack.set({ version: "4.22.9", upgrade: { via: "4.21.9" } });
    const { spec } = await ocGet("clusterversion", "version");
    const { output } = await stack.failingUp().finally(() => setFault("admin-gate", false));
    expect(output).toMatch(/An administrator must acknowledge this first.*removed several APIs/s);
    expect((await ocGet("clusterversion", "version")).spec).toEqual(spec);
    expect((await ocGet("machineconfigpool", "worker")).spec.paused).toBeFalsy();
  });

  test("from one EUS release to the next, the masters restart twice and the workers once", async () => {
    const before = await placement();
    await stack.up();
    const { items } = await ocGet("machineconfigpools");
    const booted = items.map(({ metadata }) => metadata.annotations[BOOTED].split(","));
    expect(booted.map((releases) => releases.filter((version) => !version.startsWith("4.20")))).toEqual([
      ["4.21.9", "4.22.9"],
      ["4.22.9"],
    ]);
    expect((await ocGet("clusterversion", "version")).spec.channel).toBe("eus-4.22");
    expect([await tools(), await placement()]).toEqual(["4.22.9", before]);
    stack.set({ upgrade: undefined });
    expect((await stack.preview()).everyChange).toEqual([]);
  });
}
