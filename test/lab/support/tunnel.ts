import execa from "execa";
import { inLab } from "../../../lab/places";

/** KUBECONFIG leads nowhere, so only the tunnel's own can work. */
export function tunnel(stack, ...args) {
  const options = { cwd: inLab("project"), env: { KUBECONFIG: "/nonexistent" }, timeout: 120_000, reject: false };
  return execa("shiftyard", ["tunnel", "-s", stack.name, ...args], options);
}

export async function ocThroughTunnel(stack, ...args) {
  const { stdout, stderr, exitCode } = await tunnel(stack, "oc", ...args);
  if (exitCode !== 0) throw new Error(stderr);
  return stdout;
}
