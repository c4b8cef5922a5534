// `shiftyard report` on real previews. None of them is applied.
import { askCloud } from "../../../lab/cloud";
import { expectGolden } from "../../support/golden";
import { inLongRun } from "../support/long";
import { machine } from "../support/machines";

const command = (stack, ...args) => stack.shiftyard("report", ...args).catch((error) => error);

export function reports(stack) {
  const reportOn = (settings) => stack.with(settings, () => stack.report());

  test("an unchanged stack is one line, and passes the strictest --fail-on", async () => {
    const { exitCode, stdout } = await command(stack, "--fail-on", "safe");
    expect([exitCode, stdout]).toEqual([0, "## ⚪ No change in `aws`"]);
  });

  test("more workers are safe, with their capacity and their lines in the load balancer", async () => {
    const report = await reportOn({ workers: { count: 4 } });
    expect(report).toMatchObject({
      verdict: "safe",
      changes: [
        "safe: adds worker-2 and worker-3 (workers.count)",
        "safe: runs the bastion's HAProxy, nodes and preflight steps again (workers.count)",
      ],
      capacity: { machines: 2, vcpus: 8, memoryGb: 32, diskGb: 240 },
    });
    expect(report.markdown).toMatch(/^\+ {2}server worker-3 10\.0\.0\.21:443 /m);
  });

  test("fewer workers are disruptive, and come before a larger volume: the README's report", async () => {
    const { verdict, markdown } = await reportOn({ workers: { count: 1 }, nfs: { sizeGb: 50 } });
    expect([verdict, markdown.split("\n")[0]]).toEqual(["disruptive", expect.stringContaining("removes worker-1")]);
    expectGolden("test/golden/report.md", `${markdown}\n`);
  });

  inLongRun("at scale", () => {
    test("250 workers fit into a comment, with every resource", async () => {
      const { markdown, resources } = await reportOn({ workers: { count: 250 } });
      expect(resources.length).toBeGreaterThan(990);
      expect(Buffer.byteLength(markdown)).toBeLessThan(60_000);
      expect(markdown).toMatch(/^## 🟢 Safe in `aws`: adds worker-2 to worker-249 \(248\)\n/);
      expect(markdown.split("Resources: ")[1]).not.toContain("more lines");
    });
  });

  test("a resize is a restart, and on the bastion an outage", async () => {
    expect(await reportOn({ bastion: { size: "m6i.xlarge" }, masters: { size: "m6i.2xlarge" } })).toMatchObject({
      verdict: "disruptive",
      changes: [
        "disruptive: restarts the bastion to resize it: an outage of the API, the applications and NFS (bastion.size)",
        "disruptive: restarts master-0, master-1 and master-2 to resize them, drained and one at a time (masters.size)",
        "safe: runs the bastion's nodes step again (masters.size, bastion.size)",
      ],
      capacity: { machines: 0, vcpus: 14, memoryGb: 56, diskGb: 0 },
    });
  });

  test("a refused change of the volume gives a report with the reason, and the exit code that was asked for", async () => {
    const { exitCode, stdout } = await stack.with({ nfs: { type: "gp2" } }, () =>
      command(stack, "--fail-on", "destroys-data"),
    );
    expect([exitCode, stdout]).toEqual([
      2,
      expect.stringMatching(/^## ⛔ Refused.*nfs\.type +is gp2.*would replace it/s),
    ]);
  });

  test("a transform that would replace the volume is refused, though Pulumi's preview succeeds", async () => {
    const transform = `{ volume: ({ props, opts }) => ({ props: { ...props, iops: 4000 }, opts: { ...opts, replaceOnChanges: ["iops"] } }) }`;
    const edit = ["stacks/bastions.ts", "cloud, plan, vetted });", `cloud, plan, vetted, transform: ${transform} });`];
    const report = await stack.report([], stack.copyTo("transformed", [edit]));
    expect(report).toMatchObject({
      verdict: "refused",
      errors: [expect.stringMatching(/^ocp-nfs may not be replaced/)],
    });
    expect(report.changes[0]).toBe("destroys-data: replaces the NFS volume with an empty one (drift)");
  });
}

/** It leaves the cluster without worker-1. */
export function drift(stack) {
  test("a worker that was deleted behind Pulumi's back is drift", async () => {
    await askCloud("terminate", (await machine("worker-1")).id);
    const { exitCode, stdout } = await command(stack, "--refresh", "--fail-on", "drift");
    expect([exitCode, stdout]).toEqual([
      2,
      expect.stringContaining("makes worker-1 again (drift: the cloud has lost it)"),
    ]);
    await stack.refresh();
  });
}
