import * as pulumi from "@pulumi/pulumi";
import { errorsIn, listProblems, warningsIn, type Problem } from "../model/problems";

/** Stops the program with a message for the user. */
export class Refusal extends pulumi.RunError {
  constructor(message: string) {
    super(message);
    // Pulumi prints the stack, which says nothing here. Resolving one from async code can also take it gigabytes.
    this.stack = message;
  }
}

/** Shows the warnings, and refuses if there is anything worse. */
export function refuseAny(problems: Problem[]): void {
  for (const { path, message } of warningsIn(problems)) void pulumi.log.warn(`${path} ${message}`);
  if (errorsIn(problems).length > 0) {
    throw new Refusal(`${listProblems(`Pulumi.${pulumi.getStack()}.yaml`, errorsIn(problems))}\nNothing was changed.`);
  }
}
