// OpenShift takes no kubeadmin that is made after the install, so its removal is for good.
import { valueAt } from "../config/paths";
import { problem, warning, type Problem } from "../problems";
import type { Credentials } from "./schema";

export function isKubeadminGone(credentials: Credentials | undefined): boolean {
  return credentials !== undefined && !credentials.password;
}

/** `lastSettings` are those of the last update, so the warning comes once. */
export function kubeadminChanges(
  credentials: Credentials | undefined,
  wanted: boolean | undefined,
  lastSettings: unknown,
): Problem[] {
  if (!isKubeadminGone(credentials)) return [];
  const fact = "kubeadmin has been removed, and OpenShift cannot bring it back";
  if (wanted) return [problem("login.kubeadmin", `is true, but ${fact}. Set it to false.`)];
  const wasSet = valueAt(lastSettings, ["login", "kubeadmin"]) !== undefined;
  const message = `is no longer set, but ${fact}. The output kubeconfig still gives full access.`;
  return wanted === undefined && wasSet ? [warning("login.kubeadmin", message)] : [];
}
