import type * as z from "zod";
import type { CommonConfig } from "../config/common";
import { aws } from "./aws";
import { awsNewMachineKeys } from "./aws/pool-options";
import { gcp } from "./gcp";
import { gcpNewMachineKeys } from "./gcp/pool-options";
import { openstack } from "./openstack";
import { openstackNewMachineKeys } from "./openstack/pool-options";
import type { NewMachineKeys } from "./pool-options";
import type { CloudProfile } from "./profile";

/** A new cloud needs its folder and an entry here, and the same in components/clouds. */
export const CLOUDS = { aws, openstack, gcp };

export type CloudName = keyof typeof CLOUDS;

type CloudSchemas = { [Name in CloudName]: (typeof CLOUDS)[Name]["settings"] };

/** Each cloud's block of settings. Those of the clouds that are not chosen are empty. */
export type CloudBlocks = { [Name in CloudName]: z.output<CloudSchemas[Name]> };

export type Profile = CloudProfile<CommonConfig & CloudBlocks>;

export const NEW_MACHINE_KEYS: Record<CloudName, NewMachineKeys<CommonConfig & CloudBlocks>> = {
  aws: awsNewMachineKeys,
  openstack: openstackNewMachineKeys,
  gcp: gcpNewMachineKeys,
};

export const CLOUD_NAMES = Object.keys(CLOUDS) as CloudName[];

export const PROFILES: Profile[] = Object.values(CLOUDS);

export const cloudSettings = Object.fromEntries(
  CLOUD_NAMES.map((name) => [name, CLOUDS[name].settings]),
) as CloudSchemas;

export function profileOf({ cloud }: { cloud: CloudName }): Profile {
  return CLOUDS[cloud];
}

export function cloudBlocksOf(config: CloudBlocks): CloudBlocks {
  return Object.fromEntries(CLOUD_NAMES.map((name) => [name, config[name]])) as CloudBlocks;
}

/** Names the clouds that have a feature, for a message. */
export function cloudsWith(feature: keyof Profile): string {
  return CLOUD_NAMES.filter((cloud) => profileOf({ cloud })[feature]).join(" and ");
}
