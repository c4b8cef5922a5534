import { spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { constants } from "node:os";
import { onBastion } from "../bastion";
import { Failure } from "../failure";
import { readTarget, type Target } from "../target";
import { writeKubeconfig } from "./kubeconfig";
import { createProxy } from "./proxy";

export interface TunnelOptions {
  stack?: string;
  port: number;
  kubeconfig?: string;
}

const LOOPBACK = "127.0.0.1";

export async function tunnel(command: string[], options: TunnelOptions): Promise<void> {
  const target = readTarget(options.stack);
  // The tunnel leads to the cluster's domain and to that of the applications.
  const domains = [target.apiUrl, target.consoleUrl].map((url) => new URL(url).hostname.replace(/^[^.]+\./, ""));
  await onBastion(target, async (client, lost) => {
    const server = createProxy(client, domains).listen(options.port, LOOPBACK);
    await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
      throw new Failure(`Cannot listen on port ${options.port} (${error.code}). Choose another with --port.`);
    });
    server.unref();
    const proxyUrl = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
    const kubeconfig = writeKubeconfig(target.kubeconfig, proxyUrl, options.kubeconfig);
    try {
      const use = command.length > 0 ? run(command, kubeconfig.path) : serve(target, proxyUrl, kubeconfig.path);
      process.exitCode = await Promise.race([use, lost]);
    } finally {
      kubeconfig.remove();
      server.closeAllConnections();
    }
  });
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

async function serve({ consoleUrl, adminPassword }: Target, proxyUrl: string, kubeconfig: string): Promise<number> {
  console.log(`The tunnel is open until you press Ctrl-C.

  oc        export KUBECONFIG='${kubeconfig.replaceAll("'", String.raw`'\''`)}'
  browser   set the automatic proxy configuration to ${proxyUrl}/proxy.pac
  console   ${consoleUrl}`);
  if (adminPassword) console.log("  password  pulumi stack output adminPassword --show-secrets");
  await Promise.race(SIGNALS.map((signal) => once(process, signal)));
  return 0;
}

async function run([program = "", ...args]: string[], kubeconfig: string): Promise<number> {
  const child = spawn(program, args, { stdio: "inherit", env: { ...process.env, KUBECONFIG: kubeconfig } });
  // A terminal sends Ctrl-C to the command itself.
  for (const signal of SIGNALS)
    process.on(signal, () => (signal === "SIGINT" && process.stdin.isTTY) || child.kill(signal));
  const [code, signal] = (await once(child, "exit").catch((error: NodeJS.ErrnoException) => {
    throw new Failure(`Cannot run ${program} (${error.code}).`);
  })) as [number | null, NodeJS.Signals];
  return code ?? 128 + constants.signals[signal];
}
