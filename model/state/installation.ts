// What a cluster of OpenShift 4 was installed with, and which edits that rules out.
import type { Plan } from "../plan";
import { problem, warning, type Problem } from "../problems";
import { changesSinceInstall } from "./fixed";
import type { FixedSettings } from "./fixed-values";
import type { Installation } from "./schema";

/** The part of the state's `installation` that the settings give. `fixed` comes from `fixedAtInstall`. */
export function installationOf(
  plan: Plan,
  fixed: FixedSettings,
): Pick<Installation, "version" | "reinstall" | "dnsServers" | "fixed"> {
  return { version: plan.release.version, reinstall: plan.reinstall, dnsServers: plan.dns.servers.join(", "), fixed };
}

/** `plan` must have the user's `reinstall`, and not the recorded one. */
export function* installationChanges(installed: Installation, plan: Plan, fixed: FixedSettings): Iterable<Problem> {
  const wanted = installationOf(plan, fixed);
  if (wanted.reinstall > installed.reinstall) {
    yield problem(
      "reinstall",
      `is ${wanted.reinstall}, but bootstrap has completed and the cluster may hold data. Put back ` +
        `${installed.reinstall}. To start over, run pulumi destroy.`,
    );
  }
  yield* changesSinceInstall({ ...installed.fixed, ...plan.move?.fixed }, fixed);
  if (wanted.dnsServers && installed.dnsServers && wanted.dnsServers !== installed.dnsServers) {
    yield warning("dns.servers", `changed. Keep ${installed.dnsServers} running until each node has been restarted.`);
  }
}
