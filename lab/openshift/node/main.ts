// Stands in for a CoreOS machine. It gets only as far as its user data, DNS, the firewall and the load balancer allow.
import { join } from "node:path";
import { hasFault } from "../../faults";
import { run } from "../../shell";
import { NODE_FILE, type Cluster, type NodeRole } from "../cluster";
import { runBootstrap } from "./bootstrap";
import { runIgnition } from "./ignition";
import { note, persist } from "./journal";
import { runKubelet } from "./kubelet";
import { serveControlPlane, serveRouter } from "./servers";
import { serveSsh } from "./sshd";

async function pullRelease({ config: { proxy }, domain }: Cluster): Promise<void> {
  // The cluster's operators would send their calls to the routers through the proxy.
  const direct = proxy?.noProxy?.split(",").some((entry) => entry === "*" || `.apps.${domain}`.endsWith(entry));
  if (proxy && !direct) throw new Error("noProxy does not cover the cluster's own applications");
  const through = `proxy = "${proxy?.httpsProxy ?? ""}"`;
  const curl = [
    "curl",
    "--config",
    "-",
    "--silent",
    "--show-error",
    "--insecure",
    "--max-time",
    "10",
    "https://quay.io/v2/",
  ];
  await persist("pull the release", () => run(curl, { input: through }));
}

async function boot([address = "", userData = "", validator = "", busybox]: string[]): Promise<void> {
  const dhcp = ["udhcpc", "-fqn", "-t5", "-T1", "-Omtu", "-ieth0", `-s${join(__dirname, "dhcp.sh")}`];
  if (busybox) await persist("get an address", () => run([busybox, ...dhcp]));
  const files = await runIgnition(userData, validator);
  const hostname = files.get("/etc/hostname")?.trim() ?? "localhost";
  if (hostname === "localhost" || hostname.length > 63) throw new Error(`"${hostname}" cannot be a node's name`);
  const { role, cluster } = JSON.parse(files.get(NODE_FILE) ?? "") as { role: NodeRole; cluster: Cluster };
  note(`Booted as ${role} ${hostname} of ${cluster.id}`);
  serveSsh(cluster.config.sshKey ?? "");
  await pullRelease(cluster);

  if (role === "bootstrap")
    return hasFault("bootstrap-fails") ? note("bootkube.service failed") : runBootstrap(cluster);
  const { controlPlane, compute } = cluster.config;
  const schedulable = role === "worker" || compute[0].replicas === 0;
  await runKubelet({ cluster, role, hostname, address, schedulable }, () => {
    if (role === "master") serveControlPlane(cluster, ["master", "worker"]);
    if (controlPlane.replicas === 1 ? role === "master" : schedulable) serveRouter(cluster);
  });
}

boot(process.argv.slice(2)).catch((error: Error) => {
  // As in an emergency shell, the machine stays on and does nothing.
  note(`The boot failed: ${error.message}`);
  process.exit(1);
});
