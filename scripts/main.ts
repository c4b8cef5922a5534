import { Command, InvalidArgumentError } from "commander";
import { check } from "./check";
import { Failure } from "./failure";
import { render } from "./render";
import { withStackOptions } from "./stack-option";
import type * as Tunnel from "./tunnel";

const program = new Command("shiftyard")
  .description("Checks and renders stack files, and reaches the clusters that they build.")
  .enablePositionalOptions()
  .showHelpAfterError();

withStackOptions(program.command("check")).description("list every problem of a stack file").action(check);

withStackOptions(program.command("render"))
  .description("write the files that the hosts would get, with secrets masked")
  .requiredOption("-o, --out <dir>", "the folder to write to")
  .action(render);

program
  .command("tunnel")
  .description("reach a stack's API and console over SSH")
  .argument("[command...]", "run this with KUBECONFIG set, then close the tunnel")
  .option("-s, --stack <stack>", "the stack. Default: the one that Pulumi has selected")
  .option("-p, --port <port>", "the local port, or 0 for any. Default: 18443, but any with a command", readPort)
  .option("-k, --kubeconfig <file>", "where to put the kubeconfig. Default: a temporary folder")
  .passThroughOptions()
  .action((command: string[], options: Partial<Tunnel.TunnelOptions>) => {
    // Loaded here, so that the other subcommands do not wait for the SSH library.
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    const { tunnel } = require("./tunnel") as typeof Tunnel;
    return tunnel(command, { port: command.length > 0 ? 0 : 18443, ...options });
  });

function readPort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("It must be from 0 to 65535.");
}

program.parseAsync().catch((error: unknown) => {
  // A system error's message already names the file and the cause.
  if (!(error instanceof Failure || (error instanceof Error && "syscall" in error))) throw error;
  console.error(error.message);
  process.exitCode = 1;
});
