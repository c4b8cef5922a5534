// The program of a stack file.
import * as pulumi from "@pulumi/pulumi";
import { NAMESPACE } from "../model/config/namespace";
import { hideRecords } from "../model/state/records";
import { buildCluster } from "./build";
import type { StackOutputs } from "./output-types";
import type { Scope } from "./scope";
import { stackSettings } from "./stack-settings";
import { skipBookkeepingTraces } from "./stack-traces";

/** The SDK has this function, and leaves it out of its types. */
const { isConfigSecret } = pulumi.runtime as unknown as { isConfigSecret: (key: string) => boolean };

/** Builds what the stack file describes, and returns the stack's outputs. */
export async function program(): Promise<StackOutputs> {
  skipBookkeepingTraces();
  const given = stackSettings();
  const { outputs } = await buildCluster(given, (key) => isConfigSecret(`${NAMESPACE}:${key}`), stackScope());
  return hideRecords(outputs);
}

/** A prefix or a parent would change the URNs that users' stacks have. */
export function stackScope(): Scope {
  return {
    nameOf: (part) => part,
    opts: {},
    transform: {},
    owner: pulumi.createUrn(`${pulumi.getProject()}-${pulumi.getStack()}`, "pulumi:pulumi:Stack"),
  };
}
