// The dice of the fault "unsteady-cloud". SHIFTYARD_LAB_SEED decides which of a cloud's calls they hit.
import { createHash } from "node:crypto";
import { hasFault } from "./faults";

export const SEED = process.env.SHIFTYARD_LAB_SEED ?? "1";

let throws = 0;

export function happens(chance: number): boolean {
  if (!hasFault("unsteady-cloud")) return false;
  return createHash("sha256").update(`${SEED} ${throws++}`).digest().readUInt32BE() / 2 ** 32 < chance;
}
