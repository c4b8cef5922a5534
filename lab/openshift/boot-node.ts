import { once } from "node:events";
import type { Running } from "../hosts/running";
import { inLab } from "../places";
import { daemon, isRunning } from "../shell";
import { standIn, type StandIn } from "../stand-ins";
import type { LabMachine } from "../world";
import type { Cluster } from "./cluster";
import { startControlPlane } from "./control-plane";

export function bootNode({ id, name, address, userData, lan }: LabMachine): Running {
  return start(id, name, "openshift/node/main", [address, userData, lan ? "dhcp" : "", inLab("machines", id)]);
}

export function bootGuest(namespace: string, ignitionFile: string, blankDisk: boolean): Running {
  return start(namespace, "guest", "openshift/node/in-place", [ignitionFile, blankDisk ? "blank" : ""]);
}

/** A CoreOS machine: one process in the machine's network namespace. */
function start(namespace: string, name: string, program: StandIn, args: string[]): Running {
  const command = ["ip", "netns", "exec", namespace, ...standIn(program), ...args];
  const node = daemon(command, inLab("logs", `${name}.log`), { serialization: "json" });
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
