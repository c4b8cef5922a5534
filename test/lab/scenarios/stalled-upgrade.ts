// One upgrade from 4.20 to 4.22, with everything in its way.
import { setFault } from "../../../lab/faults";
import { eventually } from "../../../lab/shell";
import { inLongRun } from "../support/long";
import { machine, ocGet, onBastion } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

const UP = ["up", "--yes", "--skip-preview"];
const latest = async () => {
  const [{ version, state }] = (await ocGet("clusterversion", "version")).status.history;
  return `${version} ${state}`;
};

export function stalledUpgrade(stack) {
  const recorded = async () => {
    const { __state: state, __settingsRecord: settingsRecord } = await stack.outputs();
    return [state.operations.version, settingsRecord.version];
  };

  test("an update that targets the network records no upgrade", async () => {
    stack.set({ version: "4.22.9", upgrade: { via: "4.21.9" } });
    expect((await stack.up("--target", await stack.urnOf(":Vpc::ocp"))).output).toContain("records nothing");
    expect([await latest(), await recorded()]).toEqual(["4.20.33 Completed", ["4.20.33", "4.20.33"]]);
  });

  test("with the bastion's sshd frozen in a step, the update ends and names the step, and --continue-on-error loses nothing", async () => {
    const { kubeconfig } = await stack.outputs();
    setFault("upgrade-stalls", true);
    const update = stack.with({ timeouts: { ssh: "15s" } }, () => stack.attempt([...UP, "--continue-on-error"]));
    await eventually("the upgrade to stall", 300, () => onBastion("grep 'Not yet' /var/log/shiftyard/upgrade.log"));
    await onBastion("pkill -STOP -x sshd");
    const { failed, output } = await update.finally(() => onBastion("pkill -CONT -x sshd"));
    expect([failed, output]).toEqual([true, expect.stringMatching(/Step upgrade on \S+ gave no answer/)]);
    expect([await recorded(), (await stack.outputs()).kubeconfig]).toEqual([["4.20.33", "4.20.33"], kubeconfig]);
  });

  test("taking version back while it stalls is refused, with the way on", async () => {
    const report = await stack.with({ version: "4.20.33", upgrade: undefined }, () => stack.report());
    expect([await latest(), report.verdict, report.errors.join()]).toEqual([
      "4.21.9 Partial",
      "refused",
      expect.stringMatching(/has begun to upgrade to 4\.21\.9 and cannot go back\. Set version to 4\.21\.9/),
    ]);
  });

  test("a plain update finishes it, through a lost connection", async () => {
    await onBastion("rm -f /var/log/shiftyard/upgrade.previous.log");
    const update = stack.up();
    await eventually("the step to run again", 300, () =>
      onBastion("cd /var/log/shiftyard; grep 'Not yet' upgrade.previous.log; grep 'Not yet' upgrade.log"),
    );
    await onBastion("pkill -KILL -f '^sshd: shiftyard'");
    setFault("upgrade-stalls", false);
    expect((await update).output).toContain("Connecting again");
    expect([await latest(), await recorded()]).toEqual(["4.22.9 Completed", ["4.22.9", "4.22.9"]]);
    expect((await ocGet("machineconfigpool", "worker")).spec.paused).toBe(false);
    stack.set({ upgrade: undefined });
  });

  inLongRun("to 5.0", () => {
    test("a worker that is made after it boots RHEL 9, as the others do", async () => {
      const before = await machine("worker-0");
      stack.set({ version: "5.0.1", rebuild: { "worker-0": 1 } });
      await stack.up();
      const { id, image } = await machine("worker-0");
      expect([await latest(), id === before.id, image]).toEqual(["5.0.1 Completed", false, before.image]);
    });
  });

  endsOnEmptyPreview(stack);
}
