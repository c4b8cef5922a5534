// The nodes' data volumes, those of machines that have gone included.
import * as pulumi from "@pulumi/pulumi";
import { DataVolumes } from "../components";
import { awaitOutput } from "../components/outputs";
import { entryOf, type Machine } from "../model/plan";
import { overallOutcome, type Outcome } from "../model/state/next";
import type { DataVolume } from "../model/state/schema";
import { attachedVolumes, keptVolumes, volumeName } from "../model/state/volumes";
import type { Identified } from "./outputs";

export interface MadeVolumes {
  component: DataVolumes;
  /** Each with the size that it really has. */
  result: Promise<{ outcome: Outcome; volumes: DataVolume[] }>;
  /** The output `keptVolumes`. */
  kept: object[];
}

export function createDataVolumes(stack: Identified, machines: Machine[]): MadeVolumes {
  const { cloud, plan, known, store, identityId, serial } = stack;
  const kept = keptVolumes(known.dataVolumes, plan);
  const component = new DataVolumes("data", { cloud, plan, machines, kept, serial });
  const wanted = [...attachedVolumes(plan, (machine) => cloud.volumeZone(machine)), ...kept];

  const results = wanted.map(async (volume) => {
    const made = entryOf(component.byName, volumeName(plan, volume));
    const [id, sizeGb = volume.sizeGb] = await Promise.all([awaitOutput(made.resource.id), awaitOutput(made.sizeGb)]);
    const missing = pulumi.runtime.isDryRun() ? "planned" : "skipped";
    return { outcome: id ? "done" : missing, volume: { ...volume, sizeGb } } as const;
  });
  const result = Promise.all(results).then((all) => {
    const outcome = overallOutcome(all.map((one) => one.outcome));
    const volumes = all.map(({ volume }) => volume);
    // One that is to be deleted is still there if this update fails.
    const going = known.dataVolumes.filter((volume) => !(volumeName(plan, volume) in component.byName));
    store.noteVolumes(outcome, identityId, [...volumes, ...going]);
    return { outcome, volumes };
  });

  const listed = kept.map((volume) => {
    const name = volumeName(plan, volume);
    return { name, machine: volume.machine, sizeGb: volume.sizeGb, id: entryOf(component.byName, name).resource.id };
  });
  return { component, result, kept: listed };
}
