import type * as z from "zod";
import type { CommonConfig } from "../config/common";
import { aws } from "./aws";
import { gcp } from "./gcp";
import { openstack } from "./openstack";
import type { CloudProfile } from "./profile";

/** A new cloud needs its folder and an entry here, and the same in components/clouds. */
export const CLOUDS = { aws, openstack, gcp };

export type CloudName = keyof typeof CLOUDS;

type CloudSchemas = { [Name in CloudName]: (typeof CLOUDS)[Name]["settings"] };

/** Each cloud's block of settings. Those of the clouds that are not chosen are empty. */
export type CloudBlocks = { [Name in CloudName]: z.output<CloudSchemas[Name]> };

export type Profile = CloudProfile<CommonConfig & CloudBlocks>;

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
