import { existsSync } from "node:fs";
import { Option, type Command } from "commander";
import { PACKAGE_ROOT } from "../../io/package-root";
import { PROJECT_FILES } from "../../io/pulumi-project";
import { checkStackFile } from "../../model/config/stack-file";
import { FILL_IN, matching, oneOf } from "../../model/config/values";
import { errorsIn, listProblems } from "../../model/problems";
import {
  faultOf,
  QUESTIONS,
  questionsFor,
  starterFile,
  STARTERS,
  type Answers,
  type Starter,
} from "../../model/starter";
import { Failure } from "../failure";
import { addPatterns, IGNORED } from "../git-ignore";
import { withTerminal, type Ask } from "./ask";
import { manifestText, projectFiles, SCHEMA_FILE, writeFiles } from "./files";
import { upgrade } from "./upgrade";

const CLOUD = { flag: "cloud", asks: `one of ${STARTERS.join(", ")}`, value: oneOf(STARTERS) };
const STACK = { flag: "stack", value: matching("name", /^\w[\w.-]{0,99}$/, "dev or prod-eu") };

export function withInitOptions(command: Command): Command {
  for (const { flag, asks } of [CLOUD, ...QUESTIONS]) command.option(`--${flag} <value>`, asks);
  command.option("-s, --stack <stack>", "the first stack", "dev");
  const others = command.options.map((option) => option.attributeName());
  const meaning = "write this release's workflows, schema and .gitignore into a project that exists";
  return command.addOption(new Option("--upgrade", meaning).conflicts(others));
}

export async function init(options: Answers): Promise<void> {
  const root = PACKAGE_ROOT;
  if (options.upgrade) return upgrade(root);
  const given = checkedOptions(options);
  const stack = STACK.value.parse(given.stack);
  const stackFile = `Pulumi.${stack}.yaml`;
  const files = projectFiles(root);
  const manifest = manifestText(root);
  const taken = [...new Set([stackFile, ...Object.keys(files), ...PROJECT_FILES])].filter((path) => existsSync(path));
  if (taken.length > 0) throw new Failure(`This folder has ${taken.join(", ")} already. Nothing was written.`);

  const text = await withTerminal((ask) => interview(ask, given));
  const { problems } = checkStackFile(text);
  const conflicts = errorsIn(problems).filter(({ path }) => path !== "pullSecret");
  const isWhole = !text.includes(FILL_IN);
  if (isWhole && conflicts.length > 0) throw new Failure(`${listProblems(stackFile, conflicts)}\nNothing was written.`);

  const contents = { ...files, "package.json": manifest, [stackFile]: text };
  writeFiles(contents);
  const written = Object.keys(contents);
  if (addPatterns(".gitignore", IGNORED)) written.push(".gitignore");
  const next = [
    ...(isWhole ? [] : [`# Replace each ${FILL_IN} in ${stackFile}.`]),
    "npm install",
    `pulumi stack init ${stack}`,
    "pulumi config set --secret pullSecret < pull-secret.txt",
    `npx shiftyard check -s ${stack}`,
    "pulumi up",
  ];
  console.log(`Wrote ${written.join(", ")}. Next:\n\n${next.map((line) => `  ${line}`).join("\n")}`);
}

/** Returns the options by flag, and fails if any is wrong. */
function checkedOptions(options: Answers): Answers {
  const given: Answers = {};
  const faults = [CLOUD, STACK, ...QUESTIONS].flatMap((question) => {
    const answer = (given[question.flag] = options[new Option(`--${question.flag}`).attributeName()]);
    const fault = answer === undefined ? undefined : faultOf(question, answer);
    return fault ? `--${question.flag} ${fault}` : [];
  });
  if (faults.length > 0) throw new Failure(faults.join("\n"));
  return given;
}

async function interview(ask: Ask, given: Answers): Promise<string> {
  const cloud = given.cloud ?? (await ask(CLOUD));
  if (cloud === undefined) throw new Failure(`Name the cloud with --cloud: ${CLOUD.asks}.`);
  const starter: Starter = CLOUD.value.parse(cloud);
  const stray = QUESTIONS.find(({ flag, into }) => given[flag] !== undefined && !(starter in into));
  if (stray) throw new Failure(`--${stray.flag} is for ${Object.keys(stray.into).join(" and ")}, not for ${starter}.`);
  const answers = { ...given };
  for (const question of questionsFor(starter)) answers[question.flag] ??= await ask(question);
  return starterFile(starter, answers, SCHEMA_FILE);
}
