// Builds the component's cluster, whose settings may be Outputs: unknown, or secret.
import * as pulumi from "@pulumi/pulumi";
import { awaitOutput } from "../components/outputs";
import { recordOnce } from "../components/record";
import { Refusal, SettingsRefusal } from "../components/refusal";
import { isBlock, pathText, type Settings } from "../model/config/paths";
import { mayBeSecret } from "../model/config/secret-settings";
import { problem } from "../model/problems";
import { buildCluster } from "./build";
import type { Built } from "./output-types";
import type { ClusterTransforms, Scope } from "./scope";

const SHOWN = "is a secret, but would show in the state. If it need not be one, wrap it in pulumi.unsecret.";

/** The component that has taken each cluster's name. Their resources are named for it, and would get the same URNs. */
const owners = new Map<string, string>();

/** Returns undefined in a preview of a new cluster whose settings are not all known. */
export async function buildFromInputs(
  parent: pulumi.Resource,
  name: string,
  inputs: unknown,
  transform: ClusterTransforms = {},
): Promise<Built | undefined> {
  const scope: Scope = { nameOf: (part) => `${name}-${part}`, opts: { parent }, transform, owner: parent.urn };
  const known = await awaitOutput(pulumi.output(inputs));
  if (known === undefined) return skipUnknown(name, scope);

  const settings: Settings = { ...(known as Settings), name: (known as Settings).name ?? name };
  const secrets = await secretPaths(inputs, []);
  const problems = secrets.filter((path) => !mayBeSecret(path)).map((path) => problem(pathText(path), SHOWN));
  const key = String(settings.name).trim().toLowerCase();
  const owner = owners.get(key) ?? name;
  if (owner !== name)
    problems.push(problem("name", `is also that of "${owner}". Each cluster of a stack needs its own.`));
  owners.set(key, owner);

  const isEncrypted = (top: string): boolean => secrets.some(([first = top]) => first === top);
  try {
    return await buildCluster({ settings, problems }, isEncrypted, scope);
  } catch (error) {
    throw error instanceof SettingsRefusal ? new SettingsRefusal(error.problems, `The cluster "${name}"`) : error;
  }
}

/** With no children, a cluster that exists would be deleted. Its identity tells, since that is its first resource. */
async function skipUnknown(name: string, { nameOf, opts }: Scope): Promise<undefined> {
  const unknown = `A setting of the cluster "${name}" comes from a resource that is yet to be made or changed`;
  if (!pulumi.runtime.isDryRun() || (await recordOnce(nameOf("identity"), {}, opts)).id) {
    throw new Refusal(`${unknown}, so the update cannot be checked. Update that resource first, with --target.`);
  }
  void pulumi.log.warn(`${unknown}. Its resources show, and its settings are checked, once that is done.`, opts.parent);
  return undefined;
}

async function secretPaths(input: unknown, path: string[]): Promise<string[][]> {
  if (pulumi.Output.isInstance(input)) return (await pulumi.isSecret(input)) ? [path] : [];
  const value: unknown = await input;
  if (value !== input) return secretPaths(value, path);
  if (!isBlock(value) && !Array.isArray(value)) return [];
  const below = Object.entries(value).map(([key, inner]) => secretPaths(inner, [...path, key]));
  return (await Promise.all(below)).flat();
}
