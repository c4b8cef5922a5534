// The registry on the bastion. It is CNCF Distribution.
import { MIRROR } from "../names";
import { PORTS } from "../plan/ports";
import { toYaml } from "./yaml";

export const REGISTRY_SETTINGS = "/etc/shiftyard/registry";

/** The firewalls keep it closed, so images are pushed from the bastion. */
export const PUSH_PORT = 5001;
export const PUSH_USER = "shiftyard-push";

/** Distribution gives every login every right. So one server pulls and another pushes, on the same files. */
export function renderRegistry(use: "pull" | "push" = "pull"): string {
  const rights = {
    pull: { maintenance: { readonly: { enabled: true }, uploadpurging: { enabled: false } } },
    push: { delete: { enabled: true } },
  };
  return toYaml({
    version: 0.1,
    log: { level: "warn", accesslog: { disabled: true } },
    storage: { filesystem: { rootdirectory: `${MIRROR.folder}/registry` }, ...rights[use] },
    auth: { htpasswd: { realm: "shiftyard", path: `${REGISTRY_SETTINGS}/${use}.htpasswd` } },
    http: {
      addr: `:${use === "pull" ? PORTS.registry : PUSH_PORT}`,
      tls: { certificate: `${REGISTRY_SETTINGS}/server.crt`, key: `${REGISTRY_SETTINGS}/server.key` },
    },
  });
}
