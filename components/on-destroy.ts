import type * as pulumi from "@pulumi/pulumi";
import type { OnDestroy } from "../model/config/machine-settings";

/** The options by which the engine keeps a volume, refuses to delete it, or deletes it. */
export function onDestroyOptions(onDestroy: OnDestroy = "delete"): pulumi.CustomResourceOptions {
  return { retainOnDelete: onDestroy === "keep", protect: onDestroy === "refuse" };
}
