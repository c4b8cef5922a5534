// The -f and -s options that subcommands share.
import { dirname } from "node:path";
import { Option, type Command } from "commander";
import { readUserFiles } from "../io/user-files";
import type { Config } from "../model/config/schema";
import { checkStackFile, LARGEST_FILE_BYTES } from "../model/config/stack-file";
import { errorsIn, listProblems, warningsIn, type Problem } from "../model/problems";
import { Failure } from "./failure";
import { readUpTo } from "./read-file";

export interface StackOptions {
  file?: string;
  stack?: string;
  installed?: boolean;
}

export function withStackOptions(command: Command): Command {
  return command
    .addOption(new Option("-f, --file <file>", "a stack file").conflicts("stack"))
    .option("-s, --stack <stack>", "a stack, whose file is Pulumi.<stack>.yaml in this folder")
    .option("--installed", "the cluster exists: only warn of what would stop its install");
}

/** Prints the warnings, and fails with every problem at once. */
export async function loadStack({ file, stack, installed }: StackOptions): Promise<{ file: string; config: Config }> {
  if (file === undefined && stack === undefined) throw new Failure("Name a stack file with -f, or a stack with -s.");
  const path = file ?? `Pulumi.${stack?.split("/").at(-1)}.yaml`;
  const { config, problems } = checkStackFile(readUpTo(path, LARGEST_FILE_BYTES, "stack file"), { installed });
  if (warningsIn(problems).length > 0) console.error(listProblems(path, warningsIn(problems), "warning"));
  if (!config) throw new Failure(listProblems(path, errorsIn(problems)) + installedHint(problems));
  const named = await readUserFiles(config, dirname(path));
  if (named.problems.length > 0) throw new Failure(listProblems(path, named.problems));
  return { file: path, config };
}

/** The command cannot see the stack's state, so the user has to say whether the cluster exists. */
function installedHint(problems: Problem[]): string {
  const paths = new Set(problems.filter(({ untilInstalled }) => untilInstalled).map(({ path }) => path));
  if (paths.size === 0) return "";
  const some = [...paths].slice(0, 5).join(", ") + (paths.size > 5 ? " and more" : "");
  return `\nFor a cluster that is installed already, pulumi up only warns of ${some}. So do check and render, with --installed.`;
}
