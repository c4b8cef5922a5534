// What a new state volume gets from the state, if the cloud has lost the old one.
import type { Credentials, State, Stored } from "./schema";

export interface Recovery {
  /** The `uid` of the volume that holds the cluster. */
  volume?: string;
  files?: Record<string, string>;
}

export function recoveryOf({ state, credentials }: Stored): Recovery {
  return { volume: state?.bastion?.stateVolume, files: state && credentials && recoveryFiles(state, credentials) };
}

/** By their paths on the volume. Undefined if the state cannot make a volume whole. */
function recoveryFiles(state: State, credentials: Credentials): Record<string, string> | undefined {
  const { kubeconfig, password = "", files } = credentials;
  // The step `deploy` fetches the kubeconfig from a master again.
  if (state.deployment) return "done/machines" in files ? { ...files, "done/admin": "" } : undefined;
  return {
    ...files,
    "install/auth/kubeconfig": kubeconfig,
    "install/auth/kubeadmin-password": password,
    "done/bootstrap-complete": "",
    "done/storage": "",
    "done/install-complete": "",
    ...(state.operations?.stopped && { "done/stopped": "" }),
  };
}
