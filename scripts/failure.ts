/** Ends a subcommand with exit code 1. The message is all that the user sees. */
export class Failure extends Error {}
