// A real etcd, API server, controller manager and scheduler, with the few OpenShift objects that the product touches.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { ADDRESSES, inLab } from "../places";
import { programs } from "../setup/conda";
import { daemon, eventually, isRunning, run } from "../shell";
import { kubeconfig, type Cluster } from "./cluster";
import { Kube } from "./kube";
import { hasQuorum, membersFolder } from "./members";
import type { RestoreRequest } from "./node/etcd";
import { addDefinitions, addOpenShiftObjects, BOOTSTRAPPER } from "./objects";
import { runOperators } from "./operators";
import { writeClientCa } from "./operators/client-ca";
import { ETCD_PREFIX, writeEncryptionConfig } from "./operators/encryption";
import { showCertificate } from "./operators/settings";
import { signingFlags } from "./tokens";

const PORT = 16443;
const SERVER = `https://127.0.0.1:${PORT}`;

const QUORUM_MS = 1000;

let processes: ChildProcess[] = [];
let current: Cluster | undefined;

/** Where a node passes its port 6443 on to. A socket file crosses network namespaces. */
export function apiSocket({ id }: Cluster): string {
  return inLab("clusters", id, "api.sock");
}

function start({ id }: Cluster, program: string, flags: Record<string, string | number | boolean>): void {
  const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
  const command = [join(programs.folder, "bin", program), ...args];
  // The lab has more memory than processor time, so Go collects garbage less often.
  const env = { ...process.env, GOGC: "300" };
  processes.push(daemon(command, inLab("logs", `${program}.log`), { cwd: inLab("clusters", id), env }));
}

async function stopAll(): Promise<void> {
  const old = processes;
  processes = [];
  for (const one of old) if (isRunning(one) && one.kill("SIGKILL")) await once(one, "exit");
}

const dataOf = ({ id }: Cluster): string => `/run/etcd-${id}`;

async function startApi(cluster: Cluster, encryptionConfig: string): Promise<Kube> {
  start(cluster, "etcd", { "data-dir": dataOf(cluster) });
  start(cluster, "kube-apiserver", {
    "etcd-servers": "http://127.0.0.1:2379",
    "etcd-prefix": ETCD_PREFIX,
    // Nothing reads these counts. With this etcd they time out, and fill the log.
    "etcd-count-metric-poll-period": 0,
    "encryption-provider-config": encryptionConfig,
    "encryption-provider-config-automatic-reload": true,
    "bind-address": "127.0.0.1",
    "advertise-address": ADDRESSES.web,
    "endpoint-reconciler-type": "none",
    "secure-port": PORT,
    "tls-cert-file": "server.crt",
    "tls-private-key-file": "server.key",
    "tls-sni-cert-key": `named.pem,named.pem:api.${cluster.domain}`,
    "client-ca-file": writeClientCa(cluster),
    "token-auth-file": "tokens",
    "allow-privileged": true,
    "authorization-mode": "Node,RBAC",
    "kubelet-certificate-authority": "authority.crt",
    "kubelet-preferred-address-types": "InternalIP",
    "service-account-issuer": SERVER,
    "service-account-key-file": "authority.key",
    "service-account-signing-key-file": "authority.key",
    ...(await signingFlags(cluster)),
    "service-cluster-ip-range": cluster.config.networking.serviceNetwork.join(),
  });
  const kube = new Kube(SERVER, cluster.authority.cert, cluster.admin);
  await eventually("the API server", 180, () => kube.get("/api/v1/namespaces/kube-system"));
  return kube;
}

function startControllers(kube: Kube, cluster: Cluster): void {
  const controller = { kubeconfig: "kubeconfig", "leader-elect": false, "secure-port": 0 };
  const signing = { "cluster-signing-cert-file": "authority.crt", "cluster-signing-key-file": "authority.key" };
  start(cluster, "kube-controller-manager", { ...controller, ...signing });
  start(cluster, "kube-scheduler", controller);
  const own = processes;
  if (cluster.version) void runOperators(kube, cluster, () => own === processes);
}

/** The real etcd runs on, so it is here that the API stops answering when the members have lost their quorum. */
function serveApi(cluster: Cluster): void {
  const clients = new Set<Socket>();
  const mark = join(membersFolder(cluster), "no-quorum");
  setInterval(() => {
    if (hasQuorum(cluster)) return rmSync(mark, { force: true });
    writeFileSync(mark, "");
    for (const client of clients) client.destroy();
  }, QUORUM_MS);
  createServer((client) => {
    if (!hasQuorum(cluster)) return void client.destroy();
    clients.add(client);
    pipeline(client, connect(PORT, "127.0.0.1"), client, () => clients.delete(client));
  }).listen(apiSocket(cluster));
}

/** A lab has one control plane at a time, so a new cluster ends the last one. */
export async function startControlPlane(cluster: Cluster): Promise<void> {
  await stopAll();
  current = cluster;
  const cwd = inLab("clusters", cluster.id);
  mkdirSync(cwd);
  for (const name of ["authority", "server", "admin"] as const) {
    writeFileSync(join(cwd, `${name}.crt`), cluster[name].cert);
    writeFileSync(join(cwd, `${name}.key`), cluster[name].key);
  }
  writeFileSync(join(cwd, "kubeconfig"), JSON.stringify(kubeconfig(SERVER, cluster)));
  writeFileSync(join(cwd, "tokens"), `${cluster.bootstrapperToken},${BOOTSTRAPPER},1,system:serviceaccounts\n`);
  showCertificate(cluster, cluster.server);

  const kube = await startApi(cluster, writeEncryptionConfig(cluster, []));
  if (cluster.version) await addDefinitions(kube, cluster.version);
  await eventually("the cluster's objects", 180, () => addOpenShiftObjects(kube, cluster).then(() => true));
  const apply = [join(programs.folder, "bin/oc"), "apply", "--kubeconfig=kubeconfig", "--cache-dir=.", "--filename=-"];
  const input = cluster.manifests?.join("---\n");
  if (input) await eventually("the manifests to be accepted", 60, () => run(apply, { cwd, input }));
  startControllers(kube, cluster);
  serveApi(cluster);
}

/** This etcd cannot raise its revision as OpenShift's does, so all that watches it starts again. */
export async function restoreControlPlane({ snapshot, keys }: RestoreRequest): Promise<void> {
  const cluster = current;
  if (!cluster) return;
  await stopAll();
  rmSync(dataOf(cluster), { recursive: true, force: true });
  await run([join(programs.folder, "bin/etcdctl"), "snapshot", "restore", snapshot, `--data-dir=${dataOf(cluster)}`]);
  const encryptionConfig = writeEncryptionConfig(cluster, []);
  if (existsSync(keys)) copyFileSync(keys, encryptionConfig);
  startControllers(await startApi(cluster, encryptionConfig), cluster);
  rmSync(snapshot);
}
