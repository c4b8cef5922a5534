// Where the releases of @pulumi/openstack differ. The user chooses which one is installed.
import { getVersion } from "@pulumi/openstack/utilities";
import { problem, type Problem } from "../../../model/problems";
import type { Api } from "./api";

function isAtLeast(version: string): boolean {
  return getVersion().localeCompare(version, "en", { numeric: true }) >= 0;
}

/** A server group's `policies` is one text from 5.0 on. */
export function policiesOf(policy: string): string[] {
  return (isAtLeast("5.0.0") ? policy : [policy]) as string[];
}

export function catalogueProblems(api: Api): Problem[] {
  if (api.typeOf("volume") !== "block-storage" || isAtLeast("5.1.0")) return [];
  const message =
    `is ${getVersion()}, which knows Cinder only as volumev3, and this cloud has it only as block-storage. ` +
    "Install 5.1.0 or later, or ask the cloud's operator for a volumev3 entry with the same URL.";
  return [problem("@pulumi/openstack", message)];
}
