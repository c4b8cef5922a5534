import * as pulumi from "@pulumi/pulumi";
import * as random from "@pulumi/random";
import type { Facts } from "../model/changes";
import { detached, settled } from "./settled";

export interface FixedFacts {
  resource: random.RandomId;
  /** Undefined in a preview that would create the record. */
  id?: string;
  /** A part of that, for names. It brings no dependency with it. */
  serial: pulumi.Output<string>;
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
  return { resource, id, serial: detached(resource.hex.apply((hex) => hex.slice(0, 8))), recorded };
}
