import { eventually, run } from "../../../lab/shell";
import { machine, nodes, oc, ocCreate, ocGet, onBastion, placement, world } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

const MASTERS = ["master-0", "master-1", "master-2"];

async function routers() {
  const { items } = await ocGet("pods", "--namespace=openshift-ingress");
  return items.map(({ spec }) => spec.nodeName?.split(".")[0]).sort();
}

async function members() {
  const config = await onBastion("cat /etc/haproxy/haproxy.cfg");
  return [...config.matchAll(/server (\S+) \S+:443 /g)].map(([, name]) => name);
}

/** It starts and ends with two workers. */
export function scalingThroughZero(stack) {
  let first;

  async function expectWorkers(workers, replicas) {
    expect(await nodes()).toEqual([...MASTERS, ...workers]);
    const [now, serving] = [await placement(), workers.length > 0 ? workers : MASTERS];
    expect(Object.keys(now).sort()).toEqual(["bastion", ...MASTERS, ...workers].map((name) => `ocp-${name}`));
    for (const name of Object.keys(first)) if (!(name in now)) Reflect.deleteProperty(first, name);
    expect(now).toMatchObject(first);
    expect(await members()).toEqual(serving);
    await eventually(
      "the routers",
      60,
      async () => (await routers()).filter((name) => serving.includes(name)).length === replicas,
    );
    expect(await routers()).toHaveLength(replicas);
    await eventually("monitoring", 60, async () => {
      const { conditions } = (await ocGet("clusteroperator", "monitoring")).status;
      return conditions.some(({ type, status }) => type === "Degraded" && status === "False");
    });
    const { consoleUrl } = await stack.outputs();
    await eventually("the console", 30, () => run(["curl", "--silent", "--insecure", "--fail", consoleUrl]));
  }

  test("2 to 4 workers, interrupted while they join", async () => {
    first = await placement();
    stack.set({ workers: { count: 4 } });
    await stack.interruptAt("Waiting for the nodes to join");
    await stack.up();
    await expectWorkers(["worker-0", "worker-1", "worker-2", "worker-3"], 2);
  });

  test("a worker with a pod that nothing would start again stays, and is uncordoned when the edit is reverted", async () => {
    const spec = { nodeName: "worker-3.ocp.example.com", containers: [{ name: "main", image: "none" }] };
    await ocCreate({ apiVersion: "v1", kind: "Pod", metadata: { name: "irreplaceable" }, spec });
    const { output } = await stack.with({ workers: { count: 3 } }, () => stack.failingUp());
    await oc(["delete", "pod", "irreplaceable"]);
    expect(output).toMatch(/default\/irreplaceable.*could not be drained/s);
    expect((await machine("worker-3")).running).toBe(true);
    expect(await nodes()).toContain("worker-3!");
    await stack.up();
    expect(await nodes()).toContain("worker-3");
  });

  test("4 to 1 is refused, since monitoring's pairs of pods need two nodes", async () => {
    const { output, everyChange } = await stack.with({ workers: { count: 1 } }, () => stack.failingUp());
    expect([output, everyChange]).toEqual([expect.stringMatching(/workers\.count +leaves one worker/), []]);
  });

  test("4 to 2: a disruption budget stops the update, which names the pod, and every machine stays in service", async () => {
    const labels = { app: "precious" };
    const spec = { nodeName: "worker-3.ocp.example.com", containers: [{ name: "main", image: "none" }] };
    const [metadata, selector] = [{ name: "precious" }, { matchLabels: labels }];
    await ocCreate({
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata,
      spec: { selector, template: { metadata: { labels }, spec } },
    });
    await ocCreate({
      apiVersion: "policy/v1",
      kind: "PodDisruptionBudget",
      metadata,
      spec: { selector, minAvailable: 1 },
    });
    stack.set({ workers: { count: 2 } });
    const before = await placement();
    const { output } = await stack.with({ timeouts: { nodes: "30s" } }, () => stack.failingUp());
    expect(output).toMatch(/precious-.*disruption budget.*worker-3\S* could not be drained/s);
    expect(await placement()).toEqual(before);
    expect(await members()).toEqual(["worker-0", "worker-1", "worker-2", "worker-3"]);
  });

  test("4 to 2, interrupted in the drain", async () => {
    await stack.interruptAt("Draining worker-3");
    await oc(["delete", "pdb,deployment", "precious"]);
    await stack.up();
    await expectWorkers(["worker-0", "worker-1"], 2);
  });

  test("2 to 0, interrupted: the routers move to the masters", async () => {
    stack.set({ workers: { count: 0 } });
    await stack.interruptAt("Draining worker-0");
    await stack.up();
    await expectWorkers([], 2);
  });

  test("0 to 2, interrupted: the routers move back, and the masters take no more pods", async () => {
    stack.set({ workers: { count: 2 } });
    await stack.interruptAt("Routers: 2, on the workers");
    await stack.up();
    await expectWorkers(["worker-0", "worker-1"], 2);
    expect((await ocGet("scheduler", "cluster")).spec.mastersSchedulable).toBe(false);
  });

  endsOnEmptyPreview(stack);
}

export function namedPools(stack) {
  const gpu = async () => {
    const { metadata, spec } = await ocGet("node", "gpu-1.ocp.example.com");
    return { labels: metadata.labels, taints: spec.taints.map(({ key }) => key).sort() };
  };

  test("a named pool has its own size, labels, taints and disks, and gets no router", async () => {
    const before = await placement();
    const labels = { "example.com/card": "a100", old: "" };
    stack.set({
      pools: {
        gpu: {
          count: 2,
          size: "n2-standard-8",
          labels,
          taints: ["gpu=yes:NoSchedule"],
          dataVolumes: { sizeGb: 10, onDestroy: "delete" },
        },
      },
    });
    await stack.up();
    expect(await placement()).toMatchObject(before);
    expect((await stack.outputs()).machines.find(({ name }) => name === "gpu-1").size).toBe("n2-standard-8");
    expect(await gpu()).toMatchObject({ labels: { ...labels, "shiftyard.io/pool": "gpu" }, taints: ["gpu"] });
    const { id } = await machine("gpu-1");
    expect((await world()).volumes.filter((volume) => volume.machine === id)).toHaveLength(1);
    expect(await routers()).toEqual(["worker-0", "worker-1"]);
  });

  test("one named machine leaves, and an edit of labels and taints spares an administrator's", async () => {
    await oc(["adm", "taint", "node", "gpu-1.ocp.example.com", "theirs:NoSchedule"]);
    const before = await placement();
    stack.set({ pools: { gpu: { without: ["gpu-0"], labels: { old: undefined }, taints: ["card:NoSchedule"] } } });
    expect((await stack.report()).changes.slice(0, 2)).toEqual([
      "destroys-data: deletes the volume gpu-0-data-0 (pools.gpu.without)",
      "disruptive: drains and removes gpu-0 (pools.gpu.without)",
    ]);
    await stack.up();
    expect(await placement()).toEqual({ ...before, "ocp-gpu-0": undefined });
    expect(await nodes()).not.toContain("gpu-0");
    const { labels, taints } = await gpu();
    expect([Object.keys(labels).includes("old"), taints]).toEqual([false, ["card", "theirs"]]);
  });

  test("the pool goes with its volumes", async () => {
    const { id } = await machine("gpu-1");
    const { volumes } = await world();
    stack.set({ pools: undefined });
    await stack.up();
    expect(await nodes()).toEqual([...MASTERS, "worker-0", "worker-1"]);
    const idsOf = (all) => all.map((volume) => volume.id).sort();
    expect(idsOf((await world()).volumes)).toEqual(idsOf(volumes.filter((volume) => volume.machine !== id)));
  });

  endsOnEmptyPreview(stack);
}
