// The servers that a node would wait for in vain at its first boot, for the preflight to try.
import { RELEASE_REGISTRY } from "../release";
import { PORTS } from "./ports";
import type { Plan } from "./types";

export function firstBootChecks({ proxy, mirror, nodeSettings, nfs, noProxy }: Plan): object {
  const registry = mirror ? (mirror.volumeGb ? undefined : mirror.registry) : RELEASE_REGISTRY;
  const host = `.${registry?.replace(/:.*/, "")}`;
  const isDirect = noProxy.some((entry) => host.endsWith(entry.replace(/^\.?/, ".")));
  return {
    tang: nodeSettings.luks?.tang,
    nfs: nfs.server && { host: nfs.server, port: PORTS.nfs },
    proxied:
      proxy && registry && !isDirect ? { proxy: `http://${proxy.hostname}:${PORTS.proxy}`, registry } : undefined,
  };
}
