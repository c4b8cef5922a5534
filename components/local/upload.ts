// Copies one file to a host. The copy goes with the host, so there is nothing to undo.
import { promisify } from "node:util";
import { withSsh, type SshAccess } from "../../io/ssh-login";
import { runJob } from "./job";

interface Job {
  access: SshAccess;
  path: string;
  target: string;
  deadlineSeconds: number;
}

runJob<Job>(
  async ({ access, path, target }, verb) => {
    if (verb !== "create") return;
    await withSsh(access, async (client) => {
      const sftp = await promisify(client.sftp.bind(client))();
      await promisify<string, string>(sftp.fastPut.bind(sftp))(path, target);
    });
  },
  ({ path }, _, cause) => `Cannot copy ${path} to the host: ${cause}. On a slow line, raise timeouts.step.`,
);
