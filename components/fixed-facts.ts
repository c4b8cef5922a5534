import * as pulumi from "@pulumi/pulumi";
import * as random from "@pulumi/random";
import type { Facts } from "../model/changes";
import { settled } from "./settled";

export interface FixedFacts {
  resource: random.RandomId;
  /** Undefined in a preview that would create the record. */
  id?: string;
  /** The facts as they were first given. */
  recorded: Facts;
}

/** Records facts once. Unlike a stack output, the record also exists after a first update that failed. */
export async function fixFacts(name: string, facts: Facts, opts?: pulumi.CustomResourceOptions): Promise<FixedFacts> {
  const resource = new random.RandomId(
    name,
    { byteLength: 8, keepers: facts },
    { ...opts, ignoreChanges: ["keepers"] },
  );
  const [id, recorded = facts] = await Promise.all([settled(resource.hex), settled(resource.keepers)]);
  return { resource, id, recorded };
}
