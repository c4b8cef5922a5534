// The order in which the objects are applied, and what becomes of each once its manifest has gone.
import { valueAt } from "../config/paths";
import { kindOf, PRUNE, type Manifest } from "./objects";

const CRD = "CustomResourceDefinition.apiextensions.k8s.io";

/** Other objects need these, and they need nothing. */
const FIRST = ["Namespace", CRD];

/** Deleting one of these loses data, or every object in it or of its kind. */
const HOLDS_DATA = [
  "Namespace",
  "Project.project.openshift.io",
  CRD,
  "PersistentVolumeClaim",
  "PersistentVolume",
  "VolumeSnapshot.snapshot.storage.k8s.io",
  "VolumeSnapshotContent.snapshot.storage.k8s.io",
  "ObjectBucketClaim.objectbucket.io",
];

/** `prune` deletes an object unless it owns a claim or a namespace, and `destroy` deletes it in any case. */
export const ON_REMOVAL = ["keep", "prune", "destroy"] as const;

export type OnRemoval = (typeof ON_REMOVAL)[number];

export function inApplyOrder(manifests: Manifest[]): Manifest[] {
  const isFirst = ({ object }: Manifest): boolean => FIRST.includes(kindOf(object));
  return [...manifests.filter(isFirst), ...manifests.filter((manifest) => !isFirst(manifest))];
}

export function onRemovalOf({ object }: Manifest): OnRemoval {
  const word = valueAt(object, ["metadata", "annotations", PRUNE]);
  if (word === "true") return "destroy";
  return word === "false" || HOLDS_DATA.includes(kindOf(object)) ? "keep" : "prune";
}
