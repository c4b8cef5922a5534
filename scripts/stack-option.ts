// The options that name a stack, which subcommands share, and the checks that each of those begins with.
import { Option, type Command } from "commander";
import { programFolderOf, type ProjectOnDisk } from "../io/pulumi-project";
import { readUserFiles } from "../io/user-files";
import { LARGEST_FILE_BYTES } from "../model/config/pulumi-file";
import type { Config } from "../model/config/schema";
import { checkStackFile } from "../model/config/stack-file";
import { errorsIn, listProblems, warningsIn, type Problem } from "../model/problems";
import { Failure } from "./failure";
import { fileOfStack, projectAt, projectOfFile } from "./project";
import { readUpTo } from "./read-file";

export interface StackOptions {
  file?: string;
  stack?: string;
  installed?: boolean;
}

export interface LoadedStack {
  file: string;
  text: string;
  project: ProjectOnDisk;
  config: Config;
}

export function withStackOptions(command: Command): Command {
  return command
    .addOption(new Option("-f, --file <file>", "a stack file").conflicts("stack"))
    .option("-s, --stack <stack>", "a stack of the project that this folder belongs to")
    .option("--installed", "the cluster exists: only warn of what would stop its install");
}

/** Prints the warnings, and fails with every problem at once. There is no `config` if an environment must complete it. */
export async function checkStack(options: StackOptions): Promise<Omit<LoadedStack, "config"> & { config?: Config }> {
  const { file, project } = locate(options);
  const text = readUpTo(file, LARGEST_FILE_BYTES, "stack file");
  const { config, problems } = checkStackFile(text, { project, installed: options.installed });
  const errors = errorsIn(problems);
  if (warningsIn(problems).length > 0) console.error(listProblems(file, warningsIn(problems), "warning"));
  if (errors.length > 0) throw new Failure(listProblems(file, errors) + installedHint(errors));
  if (file.endsWith(".json") && !isJson(text)) throw new Failure(`${file} is not valid JSON.`);
  const unreadable = config ? (await readUserFiles(config, programFolderOf(project))).problems : [];
  if (unreadable.length > 0) throw new Failure(listProblems(file, unreadable));
  return { file, text, project, config };
}

/** The same, for a command that needs all the settings. */
export async function loadStack(options: StackOptions): Promise<LoadedStack> {
  const { config, ...stack } = await checkStack(options);
  if (!config) throw new Failure(`This command needs the settings that ${stack.file} leaves to its environment.`);
  return { ...stack, config };
}

function locate({ file, stack }: StackOptions): { file: string; project: ProjectOnDisk } {
  if (file !== undefined) return { file, project: projectOfFile(file) };
  if (stack === undefined) throw new Failure("Name a stack file with -f, or a stack with -s.");
  const project = projectAt(".");
  return { file: fileOfStack(project, stack), project };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The command cannot see the stack's state, so the user has to say whether the cluster exists. */
function installedHint(errors: Problem[]): string {
  const paths = new Set(errors.filter(({ untilInstalled }) => untilInstalled).map(({ path }) => path));
  if (paths.size === 0) return "";
  const some = [...paths].slice(0, 5).join(", ") + (paths.size > 5 ? " and more" : "");
  return `\nIf the cluster is installed already, pulumi up only warns of ${some}. So do check and render with --installed.`;
}
