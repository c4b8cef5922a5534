// Joins the stand-in playbooks to the lab: a host that they have asked for its part of the cluster runs that part.
import { once } from "node:events";
import type { ChildProcess } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { kubeconfig, type Cluster } from "../openshift/cluster";
import { startControlPlane } from "../openshift/control-plane";
import { issue, newAuthority } from "../pki";
import { daemon, isRunning } from "../shell";
import { standIn } from "../stand-ins";
import type { LabMachine } from "../world";

/** What the playbooks ask of a host. The lists are of names. */
export interface Part extends Record<"groups" | "masters" | "etcd" | "nodes", string[]> {
  name: string;
  nodeGroup: string;
  api: string;
  publicApi: string;
  appsDomain: string;
  serviceCidr: string;
  nfs: string;
  nfsPath: string;
}

let started: Cluster | undefined;

/** A lab has one cluster of 3.11. */
function clusterOf({ api, publicApi, appsDomain, serviceCidr }: Part): Cluster {
  if (started) return started;
  const authority = newAuthority("openshift-signer");
  started = {
    ...{ id: "openshift3", domain: api.replace(/^[^.]+\./, ""), appsDomain, authority, bootstrapperToken: "unused" },
    config: { networking: { serviceNetwork: [serviceCidr] } } as Cluster["config"],
    server: issue(authority, "/CN=master", [api, publicApi, `*.${appsDomain}`, "127.0.0.1"]),
    admin: issue(authority, "/O=system:masters/CN=system:admin"),
  };
  startControlPlane(started).catch(console.error);
  return started;
}

export class PartRunner {
  private running?: { request: string; process: ChildProcess };

  constructor(private readonly host: LabMachine) {}

  /** `root` is the host's file system. */
  async tend(root: string): Promise<void> {
    const file = (name: string): string => join(root, "etc/origin", name);
    const request = existsSync(file("part.json")) ? readFileSync(file("part.json"), "utf8") : undefined;
    if (request === undefined || request === this.running?.request) return;
    await this.stop();
    const part = JSON.parse(request) as Part;
    const cluster = clusterOf(part);
    if (part.groups.includes("masters")) {
      writeFileSync(file("master/admin.kubeconfig"), JSON.stringify(kubeconfig(`https://${part.api}:8443`, cluster)));
    }
    const command = ["ip", "netns", "exec", this.host.id, ...standIn("openshift3/node")];
    const process = daemon(command, file("journal"), { serialization: "json" });
    process.send({ part, cluster, address: this.host.address });
    this.running = { request, process };
  }

  async stop(): Promise<void> {
    const old = this.running?.process;
    if (old && isRunning(old) && old.kill("SIGKILL")) await once(old, "exit");
  }
}
