// The stack of the lab that a benchmark runs in.
import { readFileSync, writeFileSync } from "node:fs";
import { setFault } from "../lab/faults";
import { inLab } from "../lab/places";
import { eventually, run } from "../lab/shell";
import { measure, type Cost } from "./measure";
import type { State } from "./twins";

export const UP = ["pulumi", "up", "--yes", "--skip-preview"];

const HEARTBEAT_MS = 30_000;

const cwd = inLab("project");

export async function install(workers: number): Promise<Cost> {
  await setWorkers(workers);
  return measure({ command: UP, cwd });
}

/** Deletes the bootstrap node. From here on the lab boots no machine, and spends no time on watching the cloud. */
export async function settle(): Promise<void> {
  await measure({ command: UP, cwd });
  setFault("nothing-boots", true);
}

/** The new workers exist in the cloud, and as nodes that borrow the first worker's kubelet. Real ones would not fit. */
export async function grow(booted: number, to: number): Promise<void> {
  const kubeconfig = await run(["pulumi", "stack", "output", "kubeconfig", "--show-secrets"], { cwd });
  writeFileSync(process.env.KUBECONFIG ?? "", kubeconfig);
  const get = ["oc", "get", "node", "worker-0.ocp.example.com", "--output=json"];
  const beat = async (): Promise<unknown> => {
    const { apiVersion, kind, status } = JSON.parse(await run(get)) as Record<string, unknown>;
    const items = Array.from({ length: to - booted }, (_, index) => ({
      ...{ apiVersion, kind, status },
      metadata: { name: `worker-${booted + index}.ocp.example.com` },
    }));
    const input = JSON.stringify({ apiVersion, kind: "List", items });
    const apply = ["oc", "apply", "--server-side", "--force-conflicts", "--validate=false", "--filename=-"];
    await run(apply, { input, timeout: 300_000 });
    return run([...apply, "--subresource=status"], { input, timeout: 300_000 });
  };
  await eventually("the API", 120, beat);
  const heart = setInterval(() => void beat().catch(console.error), HEARTBEAT_MS);
  await setWorkers(to);
  await measure({ command: [...UP, "--parallel=32"], cwd }).finally(() => clearInterval(heart));
}

/** Holds the cluster's own processes, which a preview does not need, so that they take none of its time. */
export async function whileAtRest(action: () => Promise<void>): Promise<void> {
  // The lab's process namespace has no others.
  const signal = (name: string): Promise<string> =>
    run(["pkill", `-${name}`, "--full", "/node/main\\.js|/bin/(kube-|etcd)|/haproxy"]);
  await signal("STOP");
  await action().finally(() => signal("CONT"));
}

export async function exportState(): Promise<State> {
  await run(["pulumi", "stack", "export", "--show-secrets", "--file=state.json"], { cwd });
  return JSON.parse(readFileSync(inLab("project/state.json"), "utf8")) as State;
}

async function setWorkers(count: number): Promise<void> {
  await run(["pulumi", "config", "set", "--path", "workers.count", String(count)], { cwd });
}
