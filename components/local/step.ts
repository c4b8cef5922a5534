// Starts a step on its host, or attaches to it, and follows it to its end.
// The command provider's own SSH has no time limit, and would wait for ever on a host whose sshd has frozen.
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { Client } from "ssh2";
import { exitCodeOf, start } from "../../io/ssh-command";
import { withSsh, type SshAccess } from "../../io/ssh-login";
import { runJob } from "./job";

export interface StepJob {
  access: SshAccess;
  /** What ansible/runner/attach.py is given. */
  remote: { step: string; host: string };
  /** By then the host should have ended the step and said so. */
  deadlineSeconds: number;
  /** How long the host may be out of reach. */
  reconnectSeconds: number;
}

const ATTACH = `sudo -n python3 -c 'import json, sys; job = json.load(sys.stdin); exec(job["attach"])'`;
const NO_EXIT_CODE = 255;
const PAUSE_MS = 2000;

/** Returns the exit code of attach.py, which has said why if that is not 0. */
async function attach(client: Client, { remote }: StepJob): Promise<number> {
  const channel = await start(client, ATTACH);
  channel.stderr.pipe(process.stderr, { end: false });
  channel.end(JSON.stringify(remote));
  const [code, result] = await Promise.all([exitCodeOf(channel), text(channel)]);
  if (code === NO_EXIT_CODE) throw new Error("the connection was lost");
  await promisify<string>(process.stdout.write.bind(process.stdout))(result);
  return code;
}

async function follow(job: StepJob): Promise<void> {
  let lostAt: number | undefined;
  for (;;) {
    try {
      return await withSsh(job.access, async (client) => {
        lostAt = undefined;
        process.exitCode = await attach(client, job);
      });
    } catch (error) {
      if (lostAt === undefined) console.error(`Connecting again: ${(error as Error).message}`);
      lostAt ??= Date.now();
      if (Date.now() - lostAt > job.reconnectSeconds * 1000) throw error;
      await sleep(PAUSE_MS);
    }
  }
}

runJob<StepJob>(
  follow,
  ({ remote }, _, cause) =>
    `\nStep ${remote.step} on ${remote.host} gave no answer: ${cause}.\n` +
    "It may still be running. Restart that host if it does not come back, and run pulumi up again.",
);
