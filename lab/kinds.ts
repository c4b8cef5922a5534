// The clouds that a lab can have.
import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import { AWS_ENVIRONMENT, startAws } from "./aws";
import { GCP_ENVIRONMENT, startGcp } from "./gcp";
import { openstackEnvironment, startOpenStack } from "./openstack";
import { google, moto } from "./setup/conda";
import { openstack, openstackProvider } from "./setup/openstack";

export interface Kind {
  /** What must be built for it. */
  parts: { ensure(): Promise<void> }[];
  start(): Promise<void>;
  /** How a program finds the cloud, and logs in. */
  environment(): NodeJS.ProcessEnv;
}

export function kindOf(stackFile: string): Kind {
  const { config } = load(readFileSync(stackFile, "utf8")) as { config: Record<string, unknown> };
  const cloud = config["shiftyard:cloud"];
  if (cloud === "gcp") return { parts: [google], start: startGcp, environment: () => GCP_ENVIRONMENT };
  if (cloud !== "openstack") return { parts: [moto], start: startAws, environment: () => AWS_ENVIRONMENT };
  const { powervc = false } = config["shiftyard:openstack"] as { powervc?: boolean };
  return {
    parts: [openstack, openstackProvider],
    start: () => startOpenStack(powervc),
    environment: () => openstackEnvironment(powervc),
  };
}
