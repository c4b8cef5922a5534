// Where the claims are stored, and whether pods can be kept from that server.
import { nfsSettings } from "../config/nfs-settings";
import { problem, show, warning } from "../problems";
import type { Rule } from "./rule";

const oneKindOfStorage: Rule = {
  reads: ["nfs"],
  *check({ nfs }) {
    if (nfs.enabled && (nfs.server === undefined) !== (nfs.path === undefined)) {
      yield problem(nfs.server ? "nfs.path" : "nfs.server", "is missing. An existing export has a server and a path.");
    }
    if (nfs.enabled && !nfs.server) return;
    const usual = nfsSettings.parse({});
    const ofVolume = ["sizeGb", "type", "onDestroy", "volumeId", "rootSquash"] as const;
    for (const key of nfs.enabled ? ofVolume : ([...ofVolume, "server", "path", "provisionerImage"] as const)) {
      const why = nfs.enabled ? "nfs.server takes the volume's place" : "nfs.enabled is false";
      if (nfs[key] !== usual[key]) yield problem(`nfs.${key}`, `is set, but ${why}. Remove it.`);
    }
  },
};

const podsCanBeIsolated: Rule = {
  reads: ["install.overrides"],
  *check({ install }) {
    const { networkType = "OVNKubernetes" } = (install.overrides?.networking ?? {}) as { networkType?: unknown };
    if (networkType !== "OVNKubernetes") {
      const risk = "Unless that plugin enforces an AdminNetworkPolicy, pods reach NFS and the bastion's private ports.";
      yield warning("install.overrides", `has the networkType ${show(networkType)}. ${risk}`);
    }
  },
};

/** The sets of capabilities from before the image registry became one. */
const WITHOUT_REGISTRY = ["None", "v4.11", "v4.12", "v4.13"];

const registryIsInstalled: Rule = {
  reads: ["install.overrides", "nfs.enabled"],
  *check({ install, nfs }) {
    const capabilities = (install.overrides?.capabilities ?? {}) as Record<string, unknown>;
    const isAdded = [capabilities.additionalEnabledCapabilities].flat().includes("ImageRegistry");
    if (nfs.enabled && !isAdded && WITHOUT_REGISTRY.some((set) => set === capabilities.baselineCapabilitySet)) {
      const fix = "Add it to additionalEnabledCapabilities, or set nfs.enabled to false.";
      yield problem("install.overrides", `leaves out the capability ImageRegistry, which is put on NFS. ${fix}`);
    }
  },
};

export const storageRules: Rule[] = [oneKindOfStorage, podsCanBeIsolated, registryIsInstalled];
