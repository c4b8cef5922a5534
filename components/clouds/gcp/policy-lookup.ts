// Finds the regional firewall policy of the cluster's network, for which the provider has no data source.
import * as gcp from "@pulumi/gcp";
import { fetch } from "undici";
import { httpAgent } from "../../http-agent";
import { Refusal } from "../../refusal";

const COMPUTE = "https://compute.googleapis.com/compute/v1/";
const TIMEOUT_MS = 60_000;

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
  const endpoint = gcp.config.computeCustomEndpoint ?? process.env.GOOGLE_COMPUTE_CUSTOM_ENDPOINT ?? COMPUTE;
  const url = new URL(`projects/${project}/regions/${region}/firewallPolicies/getEffectiveFirewalls`, endpoint);
  url.searchParams.set("network", path);
  try {
    const headers = { authorization: `Bearer ${accessToken}` };
    const response = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS), dispatcher: httpAgent() });
    const text = await response.text();
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`status ${response.status}: ${text.slice(0, 300)}`);
    return (JSON.parse(text) as EffectiveFirewalls).firewallPolicys?.find(({ type }) => type === "NETWORK_REGIONAL");
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new Refusal(
      `Cannot read the firewall policies of ${path}: ${message}\n` +
        `That takes roles/compute.securityAdmin in ${project}. Nothing was changed.`,
    );
  }
}
