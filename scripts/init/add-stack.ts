// Adds a stack to a project that exists.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { readPulumiText, stackFileOf, stacksOf, type ProjectOnDisk } from "../../io/pulumi-project";
import type { Settings } from "../../model/config/paths";
import { UnreadableFile } from "../../model/config/pulumi-file";
import { settingsInFiles } from "../../model/config/stack-file";
import { listProblems } from "../../model/problems";
import { starterOf, type Answers } from "../../model/starter";
import { Failure } from "../failure";
import { withTerminal } from "./ask";
import { SCHEMA_FILE, usesWorkflows } from "./files";
import { interview } from "./interview";
import { gitHubSteps, stackSteps } from "./next";
import { draftStack, textOf, type NewStack } from "./stack";

export async function addStack(project: ProjectOnDisk, name: string, given: Answers): Promise<void> {
  const file = relative(".", stackFileOf(project, name));
  if (existsSync(file)) throw new Failure(`${file} exists, and may hold a stack's secrets. Nothing was written.`);
  const others = new Map(stacksOf(project).map((other) => [other, settingsOf(project, other)]));
  const hasWorkflows = usesWorkflows(project.folder);
  if (hasWorkflows) refuseSharedEnvironment(name, [...others.keys()]);

  const starters = new Set([...others.values()].flatMap((settings) => starterOf(settings) ?? []));
  const usual = starters.size === 1 ? [...starters][0] : undefined;
  const stack = draftStack(name, file, await withTerminal((ask) => interview(ask, given, project, usual)), project);
  const schema = join(project.folder, SCHEMA_FILE);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, textOf(stack, existsSync(schema) ? schema : undefined), { flag: "wx" });

  console.log(`Wrote ${file}. Next:\n\n${stackSteps(stack, project)}`);
  if (hasWorkflows) console.log(`\n${gitHubSteps([name], [...others.keys(), name])}`);
  if (stack.problems.length > 0) console.error(`\n${listProblems(file, stack.problems)}`);
  for (const [other, settings] of others) {
    if (sharesName(stack, settings)) {
      console.error(`\nThe cluster of ${other} has the same name. In one cloud account or domain, each needs its own.`);
    }
  }
}

/** A damaged file of another stack is no reason to refuse this one. */
function settingsOf(project: ProjectOnDisk, stack: string): Settings {
  try {
    return settingsInFiles(readPulumiText(stackFileOf(project, stack)), project).written;
  } catch (error) {
    if (error instanceof UnreadableFile) return {};
    throw error;
  }
}

/** One stack's login that writes would be the other's for previews. GitHub ignores the case of these names. */
function refuseSharedEnvironment(name: string, others: string[]): void {
  const isPreviewOf = (one: string, other: string): boolean => one.toLowerCase() === `${other.toLowerCase()}-preview`;
  const rival = others.find((other) => isPreviewOf(name, other) || isPreviewOf(other, name));
  if (rival)
    throw new Failure(`The stacks ${name} and ${rival} would share a GitHub environment. Choose another name.`);
}

function sharesName({ config }: NewStack, other: Settings): boolean {
  if (!config) return false;
  return config.name === other.name && (config.cloud === other.cloud || config.baseDomain === other.baseDomain);
}
