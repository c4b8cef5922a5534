// Runs one command on the bastion before it is deleted, if it still answers.
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import type { ClientChannel } from "ssh2";
import { withSsh, type SshAccess } from "../../io/ssh-login";
import { runJob } from "./job";

interface Job {
  access: SshAccess;
  command: string;
  /** What is left undone after a failure. */
  otherwise: string;
}

runJob<Job>(
  ({ access, command }) =>
    withSsh(access, async (client) => {
      const channel = await promisify<string, ClientChannel>(client.exec.bind(client))(command);
      const [[code], errors] = (await Promise.all([once(channel.resume(), "close"), text(channel.stderr)])) as [
        unknown[],
        string,
      ];
      if (code !== 0) throw new Error(errors.trim());
    }),
  ({ command, otherwise }, _, cause) => `Skipped "${command}" on the bastion: ${cause}. ${otherwise}`,
);
