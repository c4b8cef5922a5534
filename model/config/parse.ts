// Reads settings against the schema, and keeps whatever is sound so that the rules can still look at it.
import type * as z from "zod";
import { MOST_SHOWN, problem, show, type Problem } from "../problems";
import { keysOf, meaningOf } from "./describe";
import { overfullBlocks, tooManyWorkers } from "./limits";
import { isBlock, isEncrypted, isUnset, pathText, valueAt, type Path, type Settings } from "./paths";
import { schema, type Config } from "./schema";
import { didYouMean, FILL_IN, UNFILLED } from "./values";

export interface Parsed {
  /** Complete only if `broken` is empty. */
  config: Config;
  problems: Problem[];
  /** The paths whose values are missing or wrong. */
  broken: string[];
}

/** The schema's depth. Cutting off there also ends YAML aliases that refer to themselves. */
const DEPTH = 4;

export function parseSettings(given: Settings): Parsed {
  const settings = withoutBlanks(given, []);
  const overfull = overfullBlocks(settings);
  for (const { path } of overfull) remove(settings, path);
  const { config, problems, broken } = parseBySchema(settings);
  const crowded = tooManyWorkers(config);
  const beyond = [...overfull.map((one) => one.problem), ...(crowded ? [crowded] : [])];
  return {
    config: crowded ? { ...config, pools: {} } : config,
    problems: [...beyond, ...problems],
    broken: [...beyond.map(({ path }) => path), ...broken],
  };
}

function parseBySchema(settings: Settings): Parsed {
  const whole = schema.safeParse(settings);
  if (whole.success) return { config: whole.data, problems: [], broken: [] };

  const problems = whole.error.issues.flatMap((issue) => explain(issue, valueAt(settings, issue.path)));
  const broken: string[] = [];
  for (const issue of whole.error.issues) {
    if (issue.code === "unrecognized_keys") {
      for (const key of issue.keys) remove(settings, [...issue.path, key]);
    } else {
      const path = issue.path.filter((key) => typeof key === "string");
      remove(settings, path);
      broken.push(pathText(path));
    }
  }
  const sound: Settings = {};
  for (const [key, part] of Object.entries(schema.shape)) {
    const { success, data } = part.safeParse(settings[key]);
    if (success) sound[key] = data;
    else broken.push(key);
  }
  return { config: sound as Config, problems, broken };
}

/** A copy in which a key with nothing after it counts as not set. A tag or a variable may be empty. */
function withoutBlanks(block: Settings, path: string[]): Settings {
  if (path[0] === "tags") return Object.fromEntries(Object.entries(block).map(([key, value]) => [key, value ?? ""]));
  if (path[1] === "variables" || path[2] === "labels") return block;
  const entries = Object.entries(block).map(([key, value]): [string, unknown] => {
    if (isUnset(value)) return [key, undefined];
    const known = isBlock(value) && path.length + 1 < DEPTH && (path.length > 0 || key in schema.shape);
    return [key, known ? withoutBlanks(value, [...path, key]) : value];
  });
  return Object.fromEntries(entries);
}

function remove(settings: Settings, path: Path): void {
  const parent = valueAt(settings, path.slice(0, -1));
  if (isBlock(parent)) Reflect.deleteProperty(parent, String(path.at(-1)));
}

function explain(issue: z.core.$ZodIssue, value: unknown): Problem[] {
  if (isEncrypted(value)) {
    const secrets = "Only pullSecret, the proxy's URLs, passwords and secret keys are kept secret.";
    return [problem(pathText(issue.path), `is encrypted, but would show in the state. ${secrets}`)];
  }
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key, index) =>
      problem(pathText([...issue.path, key]), `unknown key.${index < MOST_SHOWN ? hint(issue.path, key) : ""}`),
    );
  }
  const path = pathText(issue.path);
  if (value === undefined) return [problem(path, `is missing. ${meaningOf(issue.path) ?? ""}`)];
  if (value === null) return [problem(path, "is empty. Fill it in or remove it.")];
  if (value === FILL_IN) return [problem(path, UNFILLED)];
  if (issue.code !== "invalid_type") return [problem(path, issue.message)];
  if (issue.expected === "array") return [problem(path, `is ${show(value)}, but must be a list.`)];
  // The value is left out: it may be a proxy URL with a password, in the place of the proxy's block.
  const keys = keysOf(issue.path);
  return [problem(path, `must be a block of ${keys.length > 0 ? `the keys ${keys.join(", ")}` : "names and values"}.`)];
}

function hint(path: Path, key: string): string {
  const [block = "", ...below] = key.split(".");
  const siblings = keysOf(path);
  if (below.length > 0 && siblings.includes(block)) {
    return ` Write it inside the ${block} block, or use pulumi config set --path.`;
  }
  const tops = path.length === 0 ? siblings.filter((top) => keysOf([top]).includes(key)) : [];
  if (tops.length > 0) return ` Did you mean "${tops.map((top) => `${top}.${key}`).join('" or "')}"?`;
  return didYouMean(key, siblings) || ` Allowed here: ${siblings.join(", ")}.`;
}
