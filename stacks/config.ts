import * as pulumi from "@pulumi/pulumi";
import { refuseAny } from "../components/refusal";
import { checkSettings } from "../model/config/check";
import { NAMESPACE, ownSettings } from "../model/config/namespace";
import type { Config } from "../model/config/schema";

/** The stack's config after the same checks as `shiftyard check`, and with the secrets readable. */
export function readConfig(): Config {
  const entries = Object.entries(pulumi.runtime.allConfig()).map(([key, text]): [string, unknown] => [
    key,
    key === `${NAMESPACE}:pullSecret` ? text : decode(text),
  ]);
  const { config, problems } = checkSettings(ownSettings(Object.fromEntries(entries)));
  refuseAny(problems);
  return config as Config;
}

/** Pulumi hands over blocks and lists as JSON, and everything else as it was typed. */
function decode(text: string): unknown {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}
