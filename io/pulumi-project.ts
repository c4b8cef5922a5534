// Finds a project's files by Pulumi's rules.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { NO_PROJECT, readProject, type Project } from "../model/config/project";
import { LARGEST_FILE_BYTES, UnreadableFile } from "../model/config/pulumi-file";
import { problem } from "../model/problems";

/** In the order in which Pulumi looks for them. */
export const PROJECT_FILES = ["Pulumi.json", "Pulumi.yaml", "Pulumi.yml"];

export interface ProjectOnDisk extends Project {
  folder: string;
}

export function projectFileIn(folder: string): string | undefined {
  return PROJECT_FILES.map((name) => join(folder, name)).find(isFile);
}

/** The nearest one, from `start` upwards. */
export function findProjectFile(start: string): string | undefined {
  const folder = resolve(start);
  return projectFileIn(folder) ?? (dirname(folder) === folder ? undefined : findProjectFile(dirname(folder)));
}

/** It throws an `UnreadableFile`. */
export function openProject(file: string): ProjectOnDisk {
  return { ...readProject(`Pulumi${extname(file)}`, readPulumiText(file)), folder: dirname(file) };
}

/** Takes a folder with no project file for a project with no settings of its own. */
export function bareProject(folder: string): ProjectOnDisk {
  return { ...NO_PROJECT, folder: resolve(folder) };
}

export function readPulumiText(file: string): string {
  if (statSync(file).size > LARGEST_FILE_BYTES) {
    throw new UnreadableFile(problem("the file", `is larger than ${LARGEST_FILE_BYTES / 2 ** 20} MB, the limit.`));
  }
  return new TextDecoder().decode(readFileSync(file));
}

export function stackFolderOf({ folder, stackConfigDir }: ProjectOnDisk): string {
  return join(folder, stackConfigDir, ".");
}

/** A stack's file has the extension of its project's. `stack` may be ORGANIZATION/PROJECT/STACK. */
export function stackFileOf(project: ProjectOnDisk, stack: string): string {
  return join(stackFolderOf(project), `Pulumi.${stack.split("/").at(-1)}${extname(project.fileName)}`);
}

/** The files that are named as a stack's, of any extension. Pulumi.STACK.deploy.yaml is for Pulumi Deployments. */
export function stackLikeFilesOf(project: ProjectOnDisk): { stack: string; file: string }[] {
  const folder = stackFolderOf(project);
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder).sort() : [];
  return names.flatMap((name) => {
    const [, stack] = /^Pulumi\.(.+)\.(?:json|ya?ml)$/.exec(name) ?? [];
    return stack === undefined || stack.endsWith(".deploy") ? [] : { stack, file: join(folder, name) };
  });
}

/** The names of the stacks that have a file which Pulumi reads. */
export function stacksOf(project: ProjectOnDisk): string[] {
  return stackLikeFilesOf(project).flatMap(({ stack, file }) => (file === stackFileOf(project, stack) ? stack : []));
}

/** Pulumi runs the program in the folder of `main`, so the paths in the settings start there. */
export function programFolderOf({ folder, main }: ProjectOnDisk): string {
  const path = resolve(folder, main);
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ? path : dirname(path);
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    // Pulumi, too, passes over a folder that it may not read.
    return false;
  }
}
