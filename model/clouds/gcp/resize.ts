// Which changes of its type a machine can take. A resize keeps its root disk, its GPUs and its maintenance policy.
import { isDeepStrictEqual } from "node:util";
import { diskObstacle } from "./disk-types";
import { attachmentObstacle, bringsGpus, builtInGpusOf, type Gpus } from "./gpus";
import { diskTypeFor } from "./machine-types";

/** What a machine has that its type does not tell. */
export interface Equipment {
  diskType?: string;
  gpus?: Gpus;
}

/** `machines` are those that would go from the one type to the other. */
export function resizeObstacle(from: string, to: string, machines: Equipment[] = []): string | undefined {
  if (bringsGpus(from) || bringsGpus(to)) {
    const [had, wanted] = [from, to].map(builtInGpusOf);
    if (!had || !isDeepStrictEqual(had, wanted)) return `whose GPUs differ from those of ${from}`;
  }
  const takesDisks =
    diskTypeFor(from, "pd-ssd") === diskTypeFor(to, "pd-ssd") &&
    machines.every(({ diskType }) => !diskType || !diskObstacle(to, diskType));
  if (!takesDisks) return `which cannot take the root disk of ${from}`;
  const why = machines.map(({ gpus }) => gpus && !bringsGpus(from) && attachmentObstacle(to, gpus)).find(Boolean);
  return why ? `but a resize keeps the GPUs, and ${why}` : undefined;
}
