// The servers that a node would wait for in vain at its first boot, for the preflight to try.
import type { Plan } from ".";
import { PORTS } from "./ports";
import { RELEASE_REGISTRY } from "../release";

export function firstBootChecks({ site, nfs, noProxy }: Plan): object {
  const { squid, mirror, nodes } = site;
  const registry = mirror ? (mirror.volumeGb ? undefined : mirror.registry) : RELEASE_REGISTRY;
  const host = `.${registry?.replace(/:.*/, "")}`;
  const isDirect = noProxy.some((entry) => host.endsWith(entry.replace(/^\.?/, ".")));
  return {
    tang: nodes.luks?.tang,
    nfs: nfs.server && { host: nfs.server, port: PORTS.nfs },
    proxied:
      squid && registry && !isDirect ? { proxy: `http://${squid.hostname}:${PORTS.proxy}`, registry } : undefined,
  };
}
