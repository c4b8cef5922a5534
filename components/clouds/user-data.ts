import type * as pulumi from "@pulumi/pulumi";
import { renderCloudInit } from "../../model/render/cloud-init";
import type { MachineSpec } from "./cloud";

/** For a cloud whose stock images run cloud-init. */
export function userDataOf(boot: MachineSpec["boot"]): pulumi.Input<string> {
  if ("firstBoot" in boot) return boot.firstBoot.apply(renderCloudInit);
  return "ignition" in boot ? boot.ignition : boot.cloudConfig;
}
