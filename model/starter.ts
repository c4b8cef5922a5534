// The first stack file of a new project: what each cloud cannot do without, and how to ask for it.
import { CLOUD_NAMES, CLOUDS } from "./clouds";
import { NAMESPACE } from "./config/namespace";
import type { Settings } from "./config/paths";
import { writePulumiFile } from "./config/pulumi-file";
import { schema } from "./config/schema";
import * as is from "./config/values";

const BY_NAME = new Map(
  CLOUD_NAMES.flatMap((cloud) =>
    Object.entries(CLOUDS[cloud].starters).map(([name, profile]) => [name, { cloud, ...profile }] as const),
  ),
);

export const STARTERS = [...BY_NAME.keys()].sort();

/** One of `STARTERS`. */
export type Starter = string;

export interface Question {
  /** On the command line, after two dashes. */
  flag: string;
  asks: string;
  value: is.Value<unknown>;
  /** For each starter that needs the answer, the paths that get it. A provider's key has its own namespace. */
  into: Partial<Record<Starter, string[]>>;
}

/** By flag, as they were typed. */
export type Answers = Record<string, string | undefined>;

const { name, baseDomain, version, adminCidrs } = schema.shape;
const region = is.matching("region", /^[a-z]+(-[a-z]+)+-?\d+$/, "us-east-1 or us-central1");

/** A question with a `path` is asked on every cloud. The others are asked by the starters that name their flags. */
function question(flag: string, asks: string, value: Question["value"] = is.word, path?: string): Question {
  const entries = STARTERS.flatMap((starter) => {
    const paths = path ? [path] : BY_NAME.get(starter)?.answers[flag];
    return paths ? [[starter, paths] as const] : [];
  });
  return { flag, asks, value, into: Object.fromEntries(entries) };
}

export const QUESTIONS: Question[] = [
  question("project", "the project's ID"),
  question("region", "the region", region),
  question("name", "the cluster's name, such as ocp", name, "name"),
  question("base-domain", "the domain above the cluster, such as example.com", baseDomain, "baseDomain"),
  question("release", "the exact release, such as 4.20.33", version, "version"),
  question("admin-cidrs", "the networks that may reach it, yours among them", adminCidrs, "adminCidrs"),
  question("network", "the external network, or on PowerVC the machines' own"),
  question("machine-cidr", "that network's subnet", is.cidr),
  question("coreos-image", "the image of CoreOS"),
  question("bastion-image", "the bastion's image, of Debian 12 or RHEL"),
  question("bastion-size", "the bastion's flavor"),
  question("node-size", "the nodes' flavor"),
];

export function questionsFor(starter: Starter): Question[] {
  return QUESTIONS.filter(({ into }) => starter in into);
}

/** What is wrong with an answer, to follow its name in a sentence. */
export function faultOf({ value }: Pick<Question, "value">, answer: string): string | undefined {
  return value.safeParse(answer).error?.issues[0]?.message;
}

/** A missing answer leaves a placeholder, which `check` names. */
export function starterFile(starter: Starter, answers: Answers, schemaFile: string): string {
  const config: Settings = {};
  const put = (path: string, value: unknown): void => {
    const [top = "", below] = path.split(".");
    const key = top.includes(":") ? top : `${NAMESPACE}:${top}`;
    config[key] = below ? { ...(config[key] as Settings | undefined), [below]: value } : value;
  };
  const { cloud, settings = {} } = BY_NAME.get(starter) ?? {};
  for (const [path, value] of Object.entries({ cloud, ...settings })) put(path, value);
  for (const { flag, into, value } of questionsFor(starter)) {
    const answer = answers[flag]?.trim();
    const read = answer === undefined ? is.FILL_IN : value.parse(answer);
    // A release is read into its parts, and kept as its text.
    for (const path of into[starter] ?? []) put(path, value === version ? (answer ?? read) : read);
  }
  return `# yaml-language-server: $schema=${schemaFile}\n${writePulumiFile({ config })}`;
}
