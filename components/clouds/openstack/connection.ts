// How the provider is told to reach the cloud, read from the same places in the same order.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { load } from "js-yaml";
import type { Tls } from "../../http-agent";
import { awaitOutput } from "../../outputs";
import { Refusal } from "../../refusal";

interface CloudEntry {
  cacert?: string;
  cert?: string;
  key?: string;
  verify?: boolean;
  interface?: string;
  endpoint_type?: string;
}

const KEYS = ["cloud", "endpointType", "cacertFile", "cert", "key", "insecure"] as const;

type ProviderSettings = Partial<Record<(typeof KEYS)[number], string>>;

export async function connectionSettings(opts: pulumi.InvokeOptions): Promise<{ endpointType: string; tls: Tls }> {
  const given = await providerSettings(opts);
  const setting = (key: keyof ProviderSettings, variable: string): string | undefined =>
    given[key] ?? (process.env[variable] || undefined);
  const entry = cloudEntry(setting("cloud", "OS_CLOUD"));
  const endpointType = setting("endpointType", "OS_ENDPOINT_TYPE") ?? entry.endpoint_type ?? entry.interface;
  return {
    endpointType: endpointType?.replace(/URL$/, "") ?? "public",
    tls: {
      ca: pem(setting("cacertFile", "OS_CACERT") ?? entry.cacert),
      cert: pem(setting("cert", "OS_CERT") ?? entry.cert),
      key: pem(setting("key", "OS_KEY") ?? entry.key),
      insecure: /^(true|1)$/i.test(setting("insecure", "OS_INSECURE") ?? String(entry.verify === false)),
    },
  };
}

/** Those of the caller's own provider, or else the stack's, which configure the default one. */
async function providerSettings({ provider, parent }: pulumi.InvokeOptions): Promise<ProviderSettings> {
  const own = provider ?? parent?.getProvider("openstack:index:Provider");
  const inputs = own as Partial<Record<string, pulumi.Output<string | boolean | undefined>>> | undefined;
  const config = new pulumi.Config("openstack");
  const settings: ProviderSettings = {};
  for (const key of KEYS) {
    settings[key] = inputs ? (await awaitOutput(pulumi.output(inputs[key])))?.toString() : config.get(key);
  }
  return settings;
}

function cloudEntry(name?: string): CloudEntry {
  const folders = [process.cwd(), join(homedir(), ".config/openstack"), "/etc/openstack"];
  const candidates = folders.flatMap((folder) => [join(folder, "clouds.yaml"), join(folder, "clouds.yml")]);
  const file = [process.env.OS_CLIENT_CONFIG_FILE ?? "", ...candidates].find(existsSync);
  if (!name || !file) return {};
  try {
    return (load(readFileSync(file, "utf8")) as { clouds?: Record<string, CloudEntry> } | null)?.clouds?.[name] ?? {};
  } catch {
    // The parser's message quotes the file, which holds a password.
    throw new Refusal(`${file} is not valid YAML.`);
  }
}

/** Like the provider, it takes the text itself or a file's path. */
function pem(given?: string): string | undefined {
  if (given === undefined || given.includes("-----BEGIN")) return given;
  const path = given.replace(/^~(?=\/)/, homedir());
  if (!existsSync(path)) throw new Refusal(`${path}, which OpenStack's TLS settings name, does not exist.`);
  return readFileSync(path, "utf8");
}
