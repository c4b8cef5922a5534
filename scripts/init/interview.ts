// Asks for what neither the flags nor the project's own file says.
import type { Project } from "../../model/config/project";
import { sharedBy } from "../../model/config/shared";
import { openQuestions, PRODUCTION, QUESTIONS, starterOf, type Answers, type Starter } from "../../model/starter";
import { Failure } from "../failure";
import type { Ask } from "./ask";
import { CLOUD } from "./options";

export interface Interview {
  starter: Starter;
  answers: Answers;
}

/** `usual` is the starter of the project's other stacks, if they agree. */
export async function interview(ask: Ask, given: Answers, project: Project, usual?: Starter): Promise<Interview> {
  let hasAsked = false;
  const noted: Ask = (question) => {
    hasAsked = true;
    return ask(question);
  };
  const starter = await chooseStarter(noted, given, usual ?? starterOf(sharedBy(project).settings));
  const stray = QUESTIONS.find(({ flag, into }) => given[flag] !== undefined && !(starter in into));
  if (stray) throw new Failure(`--${stray.flag} is for ${Object.keys(stray.into).join(" and ")}, not for ${starter}.`);

  const answers = { ...given };
  const open = (forProduction: boolean): typeof QUESTIONS =>
    openQuestions(starter, answers, project).filter((question) => Boolean(question.forProduction) === forProduction);
  for (const question of open(false)) answers[question.flag] = await noted(question);
  // A command whose flags give all that is required never waits, since a script may have a terminal too.
  if (hasAsked) {
    answers.production ??= await ask(PRODUCTION);
    for (const question of open(true)) answers[question.flag] = await ask(question);
  }
  return { starter, answers };
}

async function chooseStarter(ask: Ask, given: Answers, usual?: Starter): Promise<Starter> {
  const question = { ...CLOUD, asks: usual ? `${CLOUD.asks}. Default: ${usual}` : CLOUD.asks };
  const cloud = given.cloud ?? (await ask(question)) ?? usual;
  if (cloud === undefined) throw new Failure(`Name the cloud with --cloud: ${CLOUD.asks}.`);
  return CLOUD.value.parse(cloud);
}
