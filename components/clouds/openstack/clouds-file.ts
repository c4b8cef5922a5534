// A cloud's entry in clouds.yaml, merged with the files beside it as the provider merges them.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { load } from "js-yaml";
import { Refusal } from "../../refusal";

/** The provider takes no `interface` from these files. */
export interface CloudEntry {
  cacert?: string;
  cert?: string;
  key?: string;
  verify?: boolean;
  /** Either names an entry of clouds-public.yaml. */
  profile?: string;
  cloud?: string;
  regions?: (string | { name?: string; values?: CloudEntry })[];
}

/** `region` is the provider's own setting, and not the entry's. */
export function cloudEntry(name: string, region?: string): CloudEntry {
  const own = entryIn("clouds", "clouds", name, process.env.OS_CLIENT_CONFIG_FILE);
  const profile = own.profile ?? own.cloud;
  const layers = [
    profile ? entryIn("clouds-public", "public-clouds", profile) : {},
    own,
    entryIn("secure", "clouds", name),
  ];
  const regions = layers.toReversed().flatMap((layer) => layer.regions ?? []);
  const regional = regions.flatMap((entry) => (typeof entry === "object" && entry.name === region ? entry : []));
  const given = [...layers, regional[0]?.values ?? {}].flatMap((layer) => Object.entries(layer));
  return Object.fromEntries(given.filter(([, value]) => value !== null && value !== ""));
}

function entryIn(fileName: string, section: string, name: string, preferred: string = ""): CloudEntry {
  const folders = [process.cwd(), join(homedir(), ".config/openstack"), "/etc/openstack"];
  const candidates = ["yaml", "yml"].flatMap((ending) =>
    folders.map((folder) => join(folder, `${fileName}.${ending}`)),
  );
  const file = [preferred, ...candidates].find(existsSync);
  if (!file) return {};
  try {
    return (
      (load(readFileSync(file, "utf8")) as Record<string, Record<string, CloudEntry>> | null)?.[section]?.[name] ?? {}
    );
  } catch {
    // The parser's message quotes the file, which holds a password.
    throw new Refusal(`${file} is not valid YAML.`);
  }
}
