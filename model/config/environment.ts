// A stack file may name environments of Pulumi ESC. They add settings that only Pulumi can fetch.
import { warning, type Problem } from "../problems";
import { isUnset, type Settings } from "./paths";

export function hasEnvironment({ environment }: Settings): boolean {
  return !isUnset(environment) && Object.keys(environment as object).length > 0;
}

/** Pulumi merges the blocks of an environment into the file's, but not the entries of its lists. */
export function mayComeFromEnvironment({ path, message, warning }: Problem): boolean {
  return !warning && message.startsWith("is missing") && !/\[\d+\]/.test(path);
}

export function expectedFromEnvironment({ path }: Problem): Problem {
  return warning(path, "is not in the file, so it must come from the stack's environment. Only Pulumi can read that.");
}
