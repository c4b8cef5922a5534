import * as pulumi from "@pulumi/pulumi";
import { awaitOutput } from "./outputs";

const TYPE = "shiftyard:index:Memory";

/**
 * Values that one update leaves for the next. They are this component's outputs, which Pulumi keeps in its state until
 * new ones are registered. So they outlive failed and killed updates, and need no export from the program.
 */
export class Memory extends pulumi.ComponentResource {
  constructor(name: string, opts?: pulumi.ComponentResourceOptions) {
    super(TYPE, name, {}, opts);
  }

  /** What the last `write` has left under these keys. */
  read(keys: string[]): Promise<Record<string, unknown>> {
    return readOutputs(this.urn, keys);
  }

  /** Call it once in an update, after `read`. */
  write(values: pulumi.Inputs): void {
    super.registerOutputs(values);
  }

  /** The SDK calls this method as soon as a component is made, and its empty outputs would erase the memory. */
  protected override registerOutputs(): void {}
}

/** The outputs that an earlier update has registered for a stack or component. */
export async function readOutputs(urn: pulumi.Output<string>, keys: string[]): Promise<Record<string, unknown>> {
  // With `urn`, the SDK registers nothing, and fills these properties from the engine's state of that resource.
  const wanted = Object.fromEntries(keys.map((key) => [key, undefined]));
  const copy = new pulumi.ComponentResource(TYPE, "copy", wanted, { urn: await awaitOutput(urn) }, true);
  const outputs = copy as unknown as Record<string, pulumi.Output<unknown>>;
  const values: Record<string, unknown> = {};
  for (const key of keys) values[key] = (await awaitOutput(pulumi.output(outputs[key]))) ?? undefined;
  return values;
}
