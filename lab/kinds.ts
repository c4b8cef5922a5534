// The clouds that a lab can have.
import { readFileSync } from "node:fs";
import { load } from "js-yaml";
import { AWS_ENVIRONMENT, startAws } from "./aws";
import { openstackEnvironment, startOpenStack } from "./openstack";
import { moto } from "./setup/conda";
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
  if (config["shiftyard:cloud"] !== "openstack")
    return { parts: [moto], start: startAws, environment: () => AWS_ENVIRONMENT };
  const { powervc = false } = config["shiftyard:openstack"] as { powervc?: boolean };
  return {
    parts: [openstack, openstackProvider],
    start: () => startOpenStack(powervc),
    environment: () => openstackEnvironment(powervc),
  };
}
