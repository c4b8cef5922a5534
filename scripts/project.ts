// The project and the stack files that a command is about.
import { existsSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import {
  bareProject,
  findProjectFile,
  openProject,
  stackFileOf,
  stackFolderOf,
  stackLikeFilesOf,
  type ProjectOnDisk,
} from "../io/pulumi-project";
import { UnreadableFile } from "../model/config/pulumi-file";
import { listProblems } from "../model/problems";
import { Failure } from "./failure";

/** The nearest project from `folder` upwards. */
export function projectAt(folder: string): ProjectOnDisk {
  const file = findProjectFile(folder);
  if (file === undefined) return bareProject(folder);
  try {
    return openProject(file);
  } catch (error) {
    throw error instanceof UnreadableFile ? new Failure(listProblems(shown(file), [error.problem])) : error;
  }
}

/** `stackConfigDir` may lead out of the project, so that a search from the file alone would not find it. */
export function projectOfFile(file: string): ProjectOnDisk {
  const current = projectAt(".");
  return resolve(stackFolderOf(current)) === resolve(dirname(file)) ? current : projectAt(dirname(file));
}

export function fileOfStack(project: ProjectOnDisk, stack: string): string {
  const file = stackFileOf(project, stack);
  if (existsSync(file)) return shown(file);
  const misnamed = stackLikeFilesOf(project).find((other) => stackFileOf(project, other.stack) === file);
  throw new Failure(`${shown(file)} does not exist.${misnamed ? ` ${notRead(project, misnamed.file)}` : ""}`);
}

/** Warns of each file that looks like a stack's, but that Pulumi would pass over. */
export function filesOfAllStacks(project: ProjectOnDisk): string[] {
  return stackLikeFilesOf(project).flatMap(({ stack, file }) => {
    if (file === stackFileOf(project, stack)) return shown(file);
    console.error(notRead(project, file));
    return [];
  });
}

/** shiftyard stack-files */
export function listStackFiles({ stack }: { stack?: string }): void {
  const project = projectAt(".");
  for (const file of stack === undefined ? filesOfAllStacks(project) : [fileOfStack(project, stack)]) console.log(file);
}

function notRead({ fileName }: ProjectOnDisk, file: string): string {
  return `Pulumi does not read ${shown(file)}: a stack's file needs the extension of ${fileName}.`;
}

function shown(path: string): string {
  return relative(".", path);
}
