// Which network plugins a release can install, and the settings that are for OVN-Kubernetes alone.
import { didYouMean } from "../config/values";
import { OVN, usesPlugin } from "../overrides/network";
import type { OverrideValues } from "../overrides/schema";
import { installProblem, show, warning } from "../problems";
import { isAtLeast, type Release } from "../release";
import { inOverrides, overrideRule } from "./override-rule";
import type { Rule } from "./rule";

const SDN = "OpenShiftSDN";

function whyNotInstallable(values: OverrideValues, networkType: string, release: Release): string | undefined {
  const fix = `Remove it, to get ${OVN}.`;
  const isRetired = isAtLeast(release, "4.15");
  const retired = `which no release after 4.14 installs. ${fix}`;
  if (usesPlugin(values, SDN)) return isRetired ? retired : undefined;
  if (usesPlugin(values, "Kuryr")) {
    return isRetired ? retired : `which cannot run on the platform none that shiftyard installs. ${fix}`;
  }
  // The installer takes any other name for another maker's plugin, and the nodes then wait for that in vain.
  if (usesPlugin(values, OVN) && (networkType === OVN || isAtLeast(release, "4.19"))) return undefined;
  const hint = didYouMean(networkType, [OVN, SDN]);
  return hint ? `which names no plugin.${hint}` : undefined;
}

const pluginCanBeInstalled = overrideRule(["version"], function* (values, { version }) {
  const { networkType = OVN } = values.networking ?? {};
  const why = whyNotInstallable(values, networkType, version);
  if (why) {
    yield installProblem(inOverrides("networking.networkType"), `is ${show(networkType)}, ${why}`);
  } else if (!usesPlugin(values, OVN)) {
    const risk = "Unless that plugin enforces an AdminNetworkPolicy, pods reach NFS and the bastion's private ports.";
    yield warning("install.overrides", `has the networkType ${show(networkType)}. ${risk}`);
  }
});

const ovnSettingsApply = overrideRule(["version", "network.podMtu"], function* (values, { version, network }) {
  const { networkType, ovnKubernetesConfig } = values.networking ?? {};
  const path = inOverrides("networking.ovnKubernetesConfig");
  if (!usesPlugin(values, OVN)) {
    const message = `is for ${OVN} alone, but the networkType is ${show(networkType)}. Remove it.`;
    if (ovnKubernetesConfig) yield installProblem(path, message);
    if (network.podMtu) yield installProblem("network.podMtu", message);
  } else if (ovnKubernetesConfig && !isAtLeast(version, "4.18")) {
    yield installProblem(path, "needs 4.18 or later. An older installer ignores it.");
  }
});

export const networkPluginRules: Rule[] = [pluginCanBeInstalled, ovnSettingsApply];
