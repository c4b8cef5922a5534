// The nodes' data volumes, those of machines that have gone included.
import * as pulumi from "@pulumi/pulumi";
import { DataVolumes } from "../../components";
import type { CloudVolume } from "../../components/clouds/cloud";
import { awaitOutput } from "../../components/outputs";
import { entryOf, type Machine } from "../../model/plan";
import { overallOutcome, type Outcome } from "../../model/state/next";
import type { DataVolume } from "../../model/state/schema";
import { attachedVolumes, keptVolumes, volumeName } from "../../model/state/volumes";
import type { Cluster } from "../load/types";
import type { MadeVolumes } from "./types";

export function createDataVolumes(cluster: Cluster, machines: Machine[]): MadeVolumes {
  const { scope, cloud, plan, known, store, identityId, serial } = cluster;
  const kept = keptVolumes(known.dataVolumes, plan);
  const args = {
    cloud,
    plan,
    machines,
    kept,
    known: known.dataVolumes,
    serial,
    transform: scope.transform.dataVolumes,
  };
  const component = new DataVolumes(scope.nameOf("data"), args, scope.opts);
  const madeOf = (volume: DataVolume): CloudVolume => entryOf(component.byName, volumeName(plan, volume));

  const wanted = [...attachedVolumes(plan, (machine) => cloud.volumeZone(machine)), ...kept];
  const result = Promise.all(wanted.map((volume) => resultOf(volume, madeOf(volume)))).then((results) => {
    const outcome = overallOutcome(results.map((one) => one.outcome));
    const volumes = results.map(({ volume }) => volume);
    // A volume that is to be deleted is still there if this update fails.
    const going = known.dataVolumes.filter((volume) => !(volumeName(plan, volume) in component.byName));
    store.noteVolumes(outcome, identityId, [...volumes, ...going]);
    return { outcome, volumes };
  });

  const listed = kept.map((volume) => ({
    name: volumeName(plan, volume),
    machine: volume.machine,
    sizeGb: volume.sizeGb,
    id: madeOf(volume).resource.id,
  }));
  return { component, result, kept: listed };
}

async function resultOf(wanted: DataVolume, made: CloudVolume): Promise<{ outcome: Outcome; volume: DataVolume }> {
  const volume = { ...wanted, sizeGb: (await awaitOutput(made.sizeGb)) ?? wanted.sizeGb };
  if (await awaitOutput(made.resource.id)) return { outcome: "done", volume };
  return { outcome: pulumi.runtime.isDryRun() ? "planned" : "skipped", volume };
}
