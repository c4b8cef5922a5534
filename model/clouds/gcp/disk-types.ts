// Which types of disk a machine type takes.
import { didYouMean } from "../../config/values";
import { problem, show, type Problem } from "../../problems";
import { parseMachineType } from "./machine-types";

const DISK_TYPES = ["pd-balanced", "pd-ssd", "pd-standard", "hyperdisk-balanced"];

/** Continues a sentence that names the disk's type. An empty `size` stands for the default. */
export function diskObstacle(size: string, type: string): string | undefined {
  const { hyperdiskOnly, series } = parseMachineType(size) ?? {};
  if (hyperdiskOnly && type.startsWith("pd-")) return `but ${size} takes no Persistent Disk. Use hyperdisk-balanced.`;
  if ((type === "pd-standard" && /^([a-z]3|g2)/.test(size)) || (type === "pd-ssd" && series === "h3")) {
    return `which ${size} does not take. Use pd-balanced.`;
  }
  if (!type.startsWith("pd-") && /^((?!m)[a-z][12][a-z]?-|custom-|$)/.test(size)) {
    return "which machines before the third generation do not take. Use pd-balanced.";
  }
  return undefined;
}

export function* diskProblems(path: string, type: string = "pd-balanced", size: string = ""): Iterable<Problem> {
  const obstacle = diskObstacle(size, type);
  if (!DISK_TYPES.includes(type)) {
    yield problem(
      path,
      `is ${show(type)}, but must be one of ${DISK_TYPES.join(", ")}.${didYouMean(type, DISK_TYPES)}`,
    );
  } else if (obstacle) {
    yield problem(path, `is ${type}, ${obstacle}`);
  }
}
