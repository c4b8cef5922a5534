import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { PACKAGE_ROOT } from "../../io/package-root";
import { PROJECT_FILES, projectFileIn, stackFolderOf, stacksOf, type ProjectOnDisk } from "../../io/pulumi-project";
import { NO_PROJECT } from "../../model/config/project";
import type { Answers } from "../../model/starter";
import { Failure } from "../failure";
import { addPatterns, IGNORED } from "../git-ignore";
import { projectAt } from "../project";
import { addStack } from "./add-stack";
import { withTerminal } from "./ask";
import {
  hasGitHubFile,
  lackingGitHubFiles,
  manifestText,
  projectFiles,
  PULL_REQUEST_FILES,
  SCHEMA_FILE,
  UPDATE_FILES,
  writeFiles,
} from "./files";
import { interview } from "./interview";
import { gitHubSteps, stackSteps } from "./next";
import { checkedOptions, STACK, type InitOptions } from "./options";
import { draftStack, textOf } from "./stack";
import { upgrade } from "./upgrade";

export async function init(options: InitOptions): Promise<void> {
  if (options.upgrade) return upgrade(PACKAGE_ROOT);
  if (options.workflows) return addWorkflows();
  const given = checkedOptions(options);
  const name = STACK.value.parse(given.stack ?? "dev");
  const project = given.stack === undefined ? undefined : projectHere();
  return project ? addStack(project, name, given) : writeProject(name, given);
}

/** Any other folder below a project may get a project of its own. */
function projectHere(): ProjectOnDisk | undefined {
  const project = projectAt(".");
  const isHere = [project.folder, stackFolderOf(project)].some((folder) => resolve(folder) === resolve("."));
  return isHere && projectFileIn(project.folder) ? project : undefined;
}

async function writeProject(name: string, given: Answers): Promise<void> {
  const file = `Pulumi.${name}.yaml`;
  const files = projectFiles(PACKAGE_ROOT);
  const taken = [...new Set([file, ...Object.keys(files), ...PROJECT_FILES])].filter((path) => existsSync(path));
  if (taken.length > 0) {
    const hint = projectFileIn(".") ? " To add a stack to this project, name it with --stack." : "";
    throw new Failure(`This folder has ${taken.join(", ")} already. Nothing was written.${hint}`);
  }
  const manifest = manifestText(PACKAGE_ROOT);
  const stack = draftStack(name, file, await withTerminal((ask) => interview(ask, given, NO_PROJECT)), NO_PROJECT);

  const kept = UPDATE_FILES.filter((path) => hasGitHubFile(path));
  const contents = {
    ...files,
    ...lackingGitHubFiles(PACKAGE_ROOT, UPDATE_FILES),
    "package.json": manifest,
    [file]: textOf(stack, SCHEMA_FILE),
  };
  writeFiles(contents);
  const written = Object.keys(contents);
  if (addPatterns(".gitignore", IGNORED)) written.push(".gitignore");
  console.log(`Wrote ${written.join(", ")}. Next:\n\n${stackSteps(stack, NO_PROJECT, ["npm install"])}`);
  console.log(`\n${gitHubSteps([name], [name])}`);
  for (const path of kept) console.log(`\n.github/${path} was there already, and stays as it is.`);
}

function addWorkflows(): void {
  if (!projectFileIn(".")) throw new Failure("This folder has no Pulumi.yaml. Write a project with shiftyard init.");
  const stacks = stacksOf(projectAt("."));
  const all = [...PULL_REQUEST_FILES, ...UPDATE_FILES];
  const files = lackingGitHubFiles(PACKAGE_ROOT, all);
  const written = Object.keys(files);
  writeFiles(files);
  console.log(written.length > 0 ? `Wrote ${written.join(", ")}.` : "The project has every workflow.");
  if (written.length < all.length) console.log("shiftyard init --upgrade brings those that it had up to date.");
  if (written.length > 0) console.log(`\n${gitHubSteps(stacks, stacks)}`);
}
