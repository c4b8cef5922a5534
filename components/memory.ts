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
    return outputsOf(this.urn, keys);
  }

  /** Once in an update, after `read`. */
  write(values: pulumi.Inputs): void {
    this.registerOutputs(values);
  }

  /** It never ends. The SDK would then register empty outputs, and so erase the memory. */
  protected override initialize(): Promise<never> {
    return new Promise(() => undefined);
  }
}

/** What the program returned in the last update that ran to its end. */
export function readStackOutputs(keys: string[]): Promise<Record<string, unknown>> {
  return outputsOf(pulumi.createUrn(`${pulumi.getProject()}-${pulumi.getStack()}`, "pulumi:pulumi:Stack"), keys);
}

async function outputsOf(urn: pulumi.Output<string>, keys: string[]): Promise<Record<string, unknown>> {
  // With `urn`, the SDK registers nothing, and fills these properties from the engine's state of that resource.
  const wanted = Object.fromEntries(keys.map((key) => [key, undefined]));
  const copy = new pulumi.ComponentResource(TYPE, "copy", wanted, { urn: await awaitOutput(urn) }, true);
  const outputs = copy as unknown as Record<string, pulumi.Output<unknown>>;
  const entries = keys.map(async (key) => [key, (await awaitOutput(pulumi.output(outputs[key]))) ?? undefined] as const);
  return Object.fromEntries(await Promise.all(entries));
}
