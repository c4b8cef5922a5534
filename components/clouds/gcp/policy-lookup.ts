// Finds the regional firewall policy of the cluster's network, for which the provider has no data source.
import { Refusal } from "../../refusal";
import { read } from "./api";

export interface FoundPolicy {
  name: string;
  rules?: { priority: number; description?: string }[];
}

interface EffectiveFirewalls {
  firewallPolicys?: (FoundPolicy & { type: string })[];
}

/** `network` is a link or a path, from projects/ on. Undefined if it has no such policy, or does not exist yet. */
export async function findRegionalPolicy(
  network: string,
  region: string,
  accessToken: string,
): Promise<FoundPolicy | undefined> {
  const path = network.slice(network.indexOf("projects/"));
  const [, project] = path.split("/");
  const call = `projects/${project}/regions/${region}/firewallPolicies/getEffectiveFirewalls`;
  try {
    const effective = await read<EffectiveFirewalls>(accessToken, call, { network: path });
    return effective?.firewallPolicys?.find(({ type }) => type === "NETWORK_REGIONAL");
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new Refusal(
      `Cannot read the firewall policies of ${path}: ${message}\n` +
        `That takes roles/compute.securityAdmin in ${project}. Nothing was changed.`,
    );
  }
}
