import type { Role } from "../addresses";
import type { Config } from "../config/schema";
import type { Rule } from "../rules/rule";
import { aws } from "./aws";

/** What the model knows of a cloud without asking it. */
export interface CloudProfile {
  rules: Rule[];
  defaultSize: (config: Config, role: Role) => string;
  defaultVolumeType: string;
  zoneCount: (config: Config) => number;
  /** What names an existing network, where the cloud picks the addresses. Absent if shiftyard makes the network. */
  existingNetwork: (config: Config) => string | undefined;
  /** The cloud's own services, which machines must reach without the proxy. */
  noProxy: string[];
}

export const CLOUDS: Record<Config["cloud"], CloudProfile> = { aws };
