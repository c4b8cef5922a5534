// Where the claims are stored.
import { nfsSettings } from "../config/nfs-settings";
import { problem } from "../problems";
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

export const storageRules: Rule[] = [oneKindOfStorage];
