// `shiftyard report` on real previews. None of them is applied.
import { askCloud } from "../../../lab/cloud";
import { expectGolden } from "../../support/golden";
import { machine, nodes } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

const command = (stack, ...args) => stack.shiftyard("report", ...args).catch((error) => error);

const reportOn = (stack, settings) => stack.with(settings, () => stack.report());

/** It must run between the install and the next update. */
export function bootstrapReport(stack) {
  test("the report calls deleting the bootstrap node routine, and no drift", async () => {
    expect(await stack.report(["--refresh"])).toMatchObject({
      verdict: "safe",
      drift: false,
      changes: ["safe: deletes the retired bootstrap node (routine)"],
      capacity: { machines: -1, vcpus: expect.any(Number), memoryGb: expect.any(Number), diskGb: expect.any(Number) },
    });
  });
}

/** These count a new cluster's resources and sizes, and so belong to the install. */
export function newClusterReports(stack) {
  test("more workers are safe, with their capacity and their lines in the load balancer", async () => {
    const report = await reportOn(stack, { workers: { count: 4 } });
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
    const { verdict, markdown } = await reportOn(stack, { workers: { count: 0 }, nfs: { sizeGb: 50 } });
    expect([verdict, markdown.split("\n")[0]]).toEqual([
      "disruptive",
      expect.stringContaining("removes worker-0 and worker-1"),
    ]);
    expectGolden("test/golden/report.md", `${markdown}\n`);
  });

  test("a resize is a restart, and on the bastion an outage", async () => {
    expect(await reportOn(stack, { bastion: { size: "m6i.xlarge" }, masters: { size: "m6i.2xlarge" } })).toMatchObject({
      verdict: "disruptive",
      changes: [
        "disruptive: restarts the bastion to resize it: an outage of the API, the applications and NFS (bastion.size)",
        "disruptive: restarts master-0, master-1 and master-2 to resize them, drained and one at a time (masters.size)",
        "safe: runs the bastion's nodes step again (masters.size, bastion.size)",
      ],
      capacity: { machines: 0, vcpus: 14, memoryGb: 56, diskGb: 0 },
    });
  });
}

export function reports(stack) {
  test("an unchanged stack is one line, and passes the strictest --fail-on", async () => {
    const { exitCode, stdout } = await command(stack, "--fail-on", "safe");
    expect([exitCode, stdout]).toEqual([0, "## ⚪ No change in `aws`"]);
  });

  test("250 workers fit into a comment, with every resource", async () => {
    const { markdown, resources } = await reportOn(stack, { workers: { count: 250 } });
    expect(resources.length).toBeGreaterThan(990);
    expect(Buffer.byteLength(markdown)).toBeLessThan(60_000);
    expect(markdown).toMatch(/^## 🟢 Safe in `aws`: adds worker-2 to worker-249 \(248\)\n/);
    expect(markdown.split("Resources: ")[1]).not.toContain("more lines");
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
    const edit = ["stacks/program.ts", "transform: {},", `transform: { nfs: ${transform} },`];
    const report = await stack.report([], stack.copyTo("transformed", [edit]));
    expect(report).toMatchObject({
      verdict: "refused",
      errors: [expect.stringMatching(/^ocp-nfs may not be replaced/)],
    });
    expect(report.changes[0]).toBe("destroys-data: replaces the NFS volume with an empty one (drift)");
  });
}

export function drift(stack) {
  test("a worker that was deleted behind Pulumi's back is drift", async () => {
    await askCloud("terminate", (await machine("worker-1")).id);
    const { exitCode, stdout } = await command(stack, "--refresh", "--fail-on", "drift");
    expect([exitCode, stdout]).toEqual([
      2,
      expect.stringContaining("makes worker-1 again (drift: the cloud has lost it)"),
    ]);
  });

  test("an update with a refresh brings it back", async () => {
    await stack.up("--refresh");
    expect(await nodes()).toContain("worker-1");
  });

  endsOnEmptyPreview(stack);
}
