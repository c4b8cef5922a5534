// The values in `install.overrides`, as the installer reads them. The text itself reaches it unchanged.
import * as z from "zod";
import { isBlock, type Path, type Settings } from "../config/paths";
import { isRegistry, isRepository } from "../config/repository";
import * as is from "../config/values";

/** Unlike a setting, such a value is not trimmed on its way to the installer. */
function exactly<T>(kind: string, read: (text: string) => T): is.Value<T> {
  const isBare = (value: unknown): boolean => typeof value !== "string" || value === value.trim();
  return z.unknown().refine(isBare, "has a space or a line break around it. Remove that.").pipe(is.scalar(kind, read));
}

function oneOf(...choices: string[]): is.Value<string> {
  return exactly(choices.join(", "), (text) =>
    choices.includes(text) ? text : is.reject(text, `must be ${choices.join(" or ")}.${is.didYouMean(text, choices)}`),
  );
}

/** Which names there are depends on the release, so a rule checks them. */
const name = exactly("a name", String);

const repository = exactly("repository", (text) =>
  isRepository(text) || isRegistry(text)
    ? text
    : is.reject(text, "must be a registry or a repository's full name, such as quay.io/team/app, with no tag."),
);

const featureGate = exactly("NAME=true or NAME=false", (text) => {
  const [, gate, state = ""] = /^([^=]+)=([01tTfF]|true|True|TRUE|false|False|FALSE)$/.exec(text) ?? [];
  if (gate === undefined) is.reject(text, "must look like NAME=true or NAME=false.");
  return { gate, enabled: /^[1t]/i.test(state) };
});

function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(item, "must be a list.");
}

function block<S extends z.ZodRawShape>(shape: S): z.ZodObject<S> {
  return z.object(shape, `must be a block of the keys ${Object.keys(shape).join(", ")}.`);
}

function pool(role: string): z.ZodObject {
  return block({ hyperthreading: oneOf("Enabled", "Disabled"), name: oneOf(role) }).partial();
}

const masters = pool("master");
const workers = pool("worker");

const networking = block({
  networkType: name,
  ovnKubernetesConfig: block({
    ipv4: block({ internalJoinSubnet: exactly("CIDR", is.readCidr) }).partial(),
  }).partial(),
}).partial();

const schema = block({
  additionalTrustBundlePolicy: oneOf("Proxyonly", "Always"),
  capabilities: block({ baselineCapabilitySet: name, additionalEnabledCapabilities: listOf(name) }).partial(),
  compute: listOf(workers),
  controlPlane: masters,
  cpuPartitioningMode: oneOf("None", "AllNodes"),
  featureGates: listOf(featureGate),
  featureSet: name,
  imageDigestSources: listOf(
    block({
      source: repository,
      mirrors: listOf(repository).optional(),
      sourcePolicy: oneOf("NeverContactSource", "AllowContactingSource").optional(),
    }),
  ),
  networking,
  osImageStream: name,
}).partial();

/** The blocks that shiftyard writes too, by path, with the keys that the user may add to each. */
export const MERGED_BLOCKS: Record<string, string[]> = {
  "": Object.keys(schema.shape),
  networking: Object.keys(networking.shape),
  controlPlane: Object.keys(masters.shape),
  compute: Object.keys(workers.shape),
};

export type OverrideValues = z.output<typeof schema>;

export interface UnknownKey {
  path: Path;
  /** The keys that its block does have. */
  siblings: string[];
}

export interface ReadOverrides {
  /** Absent if there is a fault. */
  values?: OverrideValues;
  faults: { path: Path; message: string }[];
  unknownKeys: UnknownKey[];
}

export function readOverrides(given: Settings = {}): ReadOverrides {
  const unknownKeys: UnknownKey[] = [];

  /** Like the installer, it takes a key in any case, and an empty value for none. */
  const tidy = (value: unknown, expected: z.core.$ZodType, path: Path): unknown => {
    if (expected instanceof z.ZodOptional) return tidy(value, expected.unwrap(), path);
    if (expected instanceof z.ZodArray && Array.isArray(value)) {
      return value.map((entry, index) => tidy(entry ?? undefined, expected.element, [...path, index]));
    }
    if (!(expected instanceof z.ZodObject && isBlock(value))) return value;
    const shape: z.ZodRawShape = expected.shape;
    const tidied: Settings = {};
    for (const [typed, inner] of Object.entries(value)) {
      const [key, part] = Object.entries(shape).find(([known]) => known.toLowerCase() === typed.toLowerCase()) ?? [];
      if (!key || !part) unknownKeys.push({ path: [...path, typed], siblings: Object.keys(shape) });
      else if (inner !== null && inner !== "") tidied[key] = tidy(inner, part, [...path, key]);
    }
    return tidied;
  };

  const { data, error } = schema.safeParse(tidy(given, schema, []));
  return { values: data, faults: error?.issues ?? [], unknownKeys };
}
