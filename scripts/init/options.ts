// The flags of init.
import { Option, type Command } from "commander";
import { matching, oneOf } from "../../model/config/values";
import { faultOf, PRODUCTION, QUESTIONS, STARTERS, type Answers } from "../../model/starter";
import { Failure } from "../failure";

export type InitOptions = Record<string, string | boolean | undefined>;

export const CLOUD = { flag: "cloud", asks: `one of ${STARTERS.join(", ")}`, value: oneOf(STARTERS) };
// Pulumi.STACK.deploy.yaml is for Pulumi Deployments.
export const STACK = { flag: "stack", value: matching("name", /^(?!.*\.deploy$)\w[\w.-]{0,99}$/, "dev or prod-eu") };

export function withInitOptions(command: Command): Command {
  const addAll = (questions: { flag: string; asks: string }[]): void => {
    for (const { flag, asks } of questions) command.option(`--${flag} <value>`, asks);
  };
  const addAlone = (flag: string, meaning: string): void => {
    const others = command.options.map((option) => option.attributeName());
    command.addOption(new Option(flag, meaning).conflicts(others));
  };
  addAll([CLOUD, ...QUESTIONS.filter(({ forProduction }) => !forProduction)]);
  command.option("-s, --stack <stack>", "the stack to add. Default in a new project: dev");
  command.option("--production", "write the redundant form. The next three flags need it");
  addAll(QUESTIONS.filter(({ forProduction }) => forProduction));
  command.option("--no-production", "write the small form, and do not ask");
  addAlone("--workflows", "write the workflows for GitHub that a project lacks");
  addAlone("--upgrade", "write this release's workflows, schema and .gitignore into a project that exists");
  return command;
}

/** Returns the options by flag, and fails if any is wrong. */
export function checkedOptions(options: InitOptions): Answers {
  const given: Answers = {};
  const faults = [CLOUD, STACK, PRODUCTION, ...QUESTIONS].flatMap((question) => {
    const answer = options[new Option(`--${question.flag}`).attributeName()]?.toString();
    given[question.flag] = answer;
    if (answer === undefined) return [];
    const isStray = "forProduction" in question && !options.production;
    const fault = isStray ? "needs --production." : faultOf(question, answer);
    return fault ? `--${question.flag} ${fault}` : [];
  });
  if (faults.length > 0) throw new Failure(faults.join("\n"));
  return given;
}
