import type * as pulumi from "@pulumi/pulumi";

/** What must come first. An entry is undefined where there was no such work. */
export type After = (pulumi.Input<pulumi.Resource> | undefined | After)[];

export function dependenciesOf(after: After = []): pulumi.Input<pulumi.Resource>[] {
  return after.flatMap((entry) => (Array.isArray(entry) ? dependenciesOf(entry) : (entry ?? [])));
}
