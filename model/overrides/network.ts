// The network plugin, and the subnets that OVN-Kubernetes keeps for itself.
import type { Cidr } from "../cidr";
import type { OverrideValues } from "./schema";

export const OVN = "OVNKubernetes";

/** Of these, install-config.yaml can move the join subnet alone. */
export const OVN_SUBNETS = { join: "100.64.0.0/16", transit: "100.88.0.0/16", masquerade: "169.254.0.0/17" };

/** The installer takes the names of OpenShift's own plugins in any case. */
export function usesPlugin({ networking }: OverrideValues, name: string): boolean {
  return (networking?.networkType ?? OVN).toLowerCase() === name.toLowerCase();
}

export function movedJoinSubnet({ networking }: OverrideValues): Cidr | undefined {
  return networking?.ovnKubernetesConfig?.ipv4?.internalJoinSubnet;
}
