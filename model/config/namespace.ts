import { distance } from "fastest-levenshtein";
import { problem, type Problem } from "../problems";
import { pathText, type Settings } from "./paths";
import { FILL_IN, UNFILLED } from "./values";

export const NAMESPACE = "shiftyard";

export interface OwnSettings {
  settings: Settings;
  problems: Problem[];
}

/** Picks shiftyard's settings from a stack's config. As in Pulumi, a key with no namespace is the project's. */
export function ownSettings(config: Settings): OwnSettings {
  const own = new Map<string, unknown>();
  const problems: Problem[] = [];
  for (const [fullKey, value] of Object.entries(config)) {
    const [, namespace = NAMESPACE, key = ""] = /^(?:([^:]*):)?(.*)$/s.exec(fullKey) ?? [];
    if (namespace === NAMESPACE) {
      if (own.has(key)) problems.push(problem(pathText([key]), `is set twice, with and without "${NAMESPACE}:".`));
      own.set(key, value);
    } else if (distance(namespace.toLowerCase(), NAMESPACE) <= 2) {
      problems.push(problem(pathText([fullKey]), `unknown namespace. Did you mean "${NAMESPACE}"?`));
    } else if (value === FILL_IN) {
      problems.push(problem(pathText([fullKey]), UNFILLED));
    }
  }
  return { settings: Object.fromEntries(own), problems };
}

/** The same from a config as Pulumi hands it over: blocks and lists as JSON, and everything else as it was typed. */
export function ownSettingsFromTexts(config: Record<string, string>): OwnSettings {
  const decode = (key: string, text: string): unknown => {
    try {
      return key !== `${NAMESPACE}:pullSecret` && /^[[{]/.test(text) ? JSON.parse(text) : text;
    } catch {
      return text;
    }
  };
  return ownSettings(Object.fromEntries(Object.entries(config).map(([key, text]) => [key, decode(key, text)])));
}
