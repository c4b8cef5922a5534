// The lab's own calls, which every cloud of the lab answers in the same way.
import { CLOUD_ENDPOINT, inLab } from "./places";
import type { World } from "./world";

export async function askCloud<T>(action: string, ...args: string[]): Promise<T> {
  const url = `${CLOUD_ENDPOINT}/lab/${action}/${args.join("/")}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(60_000) });
  if (!response.ok) throw new Error(`The lab's cloud failed on ${action}; see ${inLab("logs/cloud.log")}`);
  return (await response.json()) as T;
}

export function readWorld(): Promise<World> {
  return askCloud<World>("world");
}
