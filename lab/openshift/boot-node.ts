import { once } from "node:events";
import { join } from "node:path";
import type { Running } from "../hosts/running";
import { inLab } from "../places";
import { BUSYBOX, IGNITION_VALIDATE } from "../setup/image";
import { daemon, isRunning, typescript } from "../shell";
import type { LabMachine } from "../world";
import type { Cluster } from "./cluster";
import { startControlPlane } from "./control-plane";

/** A CoreOS machine: one process in the machine's network namespace. */
export function bootNode({ id, name, address, userData, lan }: LabMachine): Running {
  const program = typescript(join(__dirname, "node/main.ts"));
  const node = daemon(
    ["ip", "netns", "exec", id, ...program, address, userData, IGNITION_VALIDATE, lan ? BUSYBOX : ""],
    inLab("logs", `${name}.log`),
    {
      serialization: "json",
    },
  );
  // The control plane outlives the bootstrap node that asks for it.
  node.on("message", (cluster) => void startControlPlane(cluster as Cluster).catch(console.error));
  return {
    root: () => undefined,
    hasPoweredOff: () => node.exitCode === 0,
    async stop(): Promise<void> {
      if (isRunning(node) && node.kill("SIGKILL")) await once(node, "exit");
    },
  };
}
