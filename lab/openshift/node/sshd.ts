import { spawn } from "node:child_process";
import { join } from "node:path";
import { Server, utils, type ServerChannel } from "ssh2";
import { newKey } from "../../pki";
import { inLab } from "../../places";
import { programs } from "../../setup/conda";
import type { Cluster } from "../cluster";
import { etcdctl } from "./etcd";
import { journal } from "./journal";

let authorizedKeys: string[] = [];

/** Each entry may have several lines. */
export function authorize(entries: string[]): void {
  authorizedKeys = entries.flatMap((entry) => entry.split("\n"));
}

/** Lets `core` in, for the few things that the product and its tests do over SSH. */
export function serveSsh(cluster: Cluster, hostname: string): void {
  authorize([cluster.config.sshKey ?? ""]);
  new Server({ hostKeys: [newKey()] }, (client) => {
    client.on("error", () => undefined);
    client.on("authentication", (attempt) => {
      if (attempt.method !== "publickey" || attempt.username !== "core") return attempt.reject(["publickey"]);
      const keys = authorizedKeys.map((line) => utils.parseKey(line));
      const known = keys.some((key) => !(key instanceof Error) && key.getPublicSSH().equals(attempt.key.data));
      return known ? attempt.accept() : attempt.reject(["publickey"]);
    });
    client.on("session", (open) =>
      open().on("exec", (accept, _, { command }) => execute(accept(), command, cluster, hostname)),
    );
  }).listen(22);
}

function execute(channel: ServerChannel, command: string, cluster: Cluster, hostname: string): unknown {
  const end = (output: string, code: number): unknown =>
    channel.write(output, () => (channel.exit(code), channel.end()));
  const [, etcd] = /^sudo crictl exec \$\(sudo crictl ps .*\) etcdctl (.*)/.exec(command) ?? [];
  if (etcd) return end(...etcdctl(cluster, etcd));
  if (command === "hostname") return end(`${hostname}\n`, 0);
  if (/installer-gather\.sh|^sudo journalctl/.test(command)) return end(`${journal.join("\n")}\n`, 0);
  if (/^sudo (systemctl )?poweroff/.test(command)) return [setTimeout(() => process.exit(0), 500), end("", 0)];
  if (!command.includes("/usr/local/bin/cluster-backup.sh")) return end("", 127);

  const script = command.replace(/^sudo /, "").replace("/usr/local/bin", __dirname);
  const places = { ETCDCTL: join(programs.folder, "bin/etcdctl"), KUBERNETES_FOLDER: inLab("clusters", cluster.id) };
  const child = spawn("sh", ["-c", script], { env: { ...process.env, ...places } });
  child.stdout.pipe(channel, { end: false });
  child.stderr.pipe(channel.stderr, { end: false });
  return child.on("close", (code) => end("", code ?? 1));
}
