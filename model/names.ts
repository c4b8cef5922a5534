import type { Role } from "./addresses";

/** The account on the bastion for both shiftyard and the people in `ssh.authorizedKeys`. */
export const BASTION_USER = "shiftyard";

/** Where things live on the bastion. The layout below `state` and `nfs` is stored data: see docs/architecture.md. */
export const PATHS = {
  state: "/srv/shiftyard",
  install: "/srv/shiftyard/install",
  ignition: "/srv/shiftyard/ignition",
  done: "/srv/shiftyard/done",
  nfs: "/srv/nfs",
  registry: "/srv/nfs/registry",
  claims: "/srv/nfs/volumes",
  curlConfigs: "/etc/shiftyard/curl",
} as const;

export interface ClusterNames {
  domain: string;
  api: string;
  apiInt: string;
  apps: string;
  console: string;
  oauth: string;
}

export function clusterNames(name: string, baseDomain: string): ClusterNames {
  const domain = `${name}.${baseDomain}`;
  return {
    domain,
    api: `api.${domain}`,
    apiInt: `api-int.${domain}`,
    apps: `apps.${domain}`,
    console: `console-openshift-console.apps.${domain}`,
    oauth: `oauth-openshift.apps.${domain}`,
  };
}

export function machineName(role: Role, index: number): string {
  return role === "bastion" || role === "bootstrap" ? role : `${role}-${index}`;
}

/** The name of a resource, in Pulumi's state and in the cloud's console alike. */
export function resourceName(cluster: { name: string }, ...parts: (string | number)[]): string {
  return [cluster.name, ...parts].join("-");
}
