import { Command } from "commander";
import { check } from "./check";
import { Failure } from "./failure";
import { render } from "./render";
import { withStackOptions } from "./stack-option";

const program = new Command("shiftyard")
  .description("Works on stack files, with no cloud, Pulumi or passphrase.")
  .showHelpAfterError();

withStackOptions(program.command("check")).description("list every problem of a stack file").action(check);

withStackOptions(program.command("render"))
  .description("write the files that the hosts would get, with secrets masked")
  .requiredOption("-o, --out <dir>", "the folder to write to")
  .action(render);

try {
  program.parse();
} catch (error) {
  // A system error's message already names the file and the cause.
  if (!(error instanceof Failure || (error instanceof Error && "syscall" in error))) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
