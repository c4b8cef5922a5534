// The file of a new stack, and what its author has to know of it.
import { dirname, relative } from "node:path";
import type { Checked } from "../../model/config/check";
import { fullKey } from "../../model/config/namespace";
import type { Settings } from "../../model/config/paths";
import { NO_PROJECT, type Project } from "../../model/config/project";
import { writePulumiFile } from "../../model/config/pulumi-file";
import type { Config } from "../../model/config/schema";
import { checkStackFile } from "../../model/config/stack-file";
import { FILL_IN } from "../../model/config/values";
import { errorsIn, listProblems, type Problem } from "../../model/problems";
import { starterConfig } from "../../model/starter";
import { Failure } from "../failure";
import type { Interview } from "./interview";

export interface NewStack {
  name: string;
  file: string;
  settings: Settings;
  hasPlaceholders: boolean;
  needsPullSecret: boolean;
  /** What the project's own file still demands of the stack. */
  problems: Problem[];
  /** This is there if the stack lacks nothing but its pull secret. */
  config?: Config;
}

/** Fails if the answers cannot go together. */
export function draftStack(name: string, file: string, { starter, answers }: Interview, project: Project): NewStack {
  const settings = starterConfig(starter, answers, project);
  const stack = { name, file, settings, hasPlaceholders: false };
  if (JSON.stringify(settings).includes(FILL_IN)) {
    return { ...stack, hasPlaceholders: true, needsPullSecret: true, problems: [] };
  }
  const needsPullSecret = errorsIn(checkIn(project, settings).problems).some(({ path }) => path === "pullSecret");
  const whole = { ...settings, ...(needsPullSecret && { [fullKey("pullSecret")]: { secure: "" } }) };
  const { config, problems } = checkIn(project, whole);
  // A setting of the project's may call for a secret, which can be set only once the stack exists.
  const ofAnswers = errorsIn(checkIn(NO_PROJECT, whole).problems).map(({ message }) => message);
  const conflicts = errorsIn(problems).filter(({ message }) => ofAnswers.includes(message));
  if (conflicts.length > 0) throw new Failure(`${listProblems(file, conflicts)}\nNothing was written.`);
  return { ...stack, needsPullSecret, problems: errorsIn(problems), config };
}

export function textOf({ file, settings: config }: NewStack, schemaFile?: string): string {
  if (file.endsWith(".json")) return `${JSON.stringify({ config }, undefined, 2)}\n`;
  const schema = schemaFile && relative(dirname(file), schemaFile).replaceAll("\\", "/");
  return (schema ? `# yaml-language-server: $schema=${schema}\n` : "") + writePulumiFile({ config });
}

function checkIn(project: Project, config: Settings): Checked {
  return checkStackFile(writePulumiFile({ config }), { project });
}
