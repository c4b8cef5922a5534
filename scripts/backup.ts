import { createHash } from "node:crypto";
import { accessSync, constants, createWriteStream, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { pipeline } from "node:stream/promises";
import { BACKUP } from "../model/names";
import { start } from "../io/ssh-command";
import { asRoot, onBastion, rootCommand } from "./bastion";
import { Failure } from "./failure";
import { keepOutOfGit } from "./git-ignore";
import { readTarget } from "./target";

const BACKUP_SECONDS = 3600;

export async function backup({ stack, out = "." }: { stack?: string; out?: string }): Promise<void> {
  const isFolder = statSync(out, { throwIfNoEntry: false })?.isDirectory() ?? out.endsWith("/");
  if (!isFolder && existsSync(out)) throw new Failure(`${out} exists. Choose another file.`);
  accessSync(isFolder ? out : dirname(out), constants.W_OK);
  const target = readTarget(stack);
  const operations = target.state?.operations;
  if (!operations) throw new Failure("Only a full cluster of OpenShift 4 has backups.");
  if (operations.stopped)
    throw new Failure(`The nodes are stopped. The backup of the stop is in ${BACKUP.folder} on the bastion.`);

  await onBastion(target, async (client, lost) => {
    console.error("Backing up etcd");
    const remote = (await asRoot(client, [BACKUP.program], BACKUP_SECONDS)).trim();
    const [wanted] = (await asRoot(client, ["sha256sum", remote], BACKUP_SECONDS)).split(" ");
    const path = isFolder ? join(out, posix.basename(remote)) : out;
    const draft = `${path}.${process.pid}.part`;
    const hash = createHash("sha256");
    keepOutOfGit(path);
    keepOutOfGit(draft);
    try {
      const channel = await start(client, rootCommand(["timeout", String(BACKUP_SECONDS), "cat", remote]));
      channel.on("data", (chunk: Buffer) => hash.update(chunk));
      await Promise.race([pipeline(channel, createWriteStream(draft, { mode: 0o600, flags: "wx" })), lost]);
      if (hash.digest("hex") !== wanted)
        throw new Failure(`The download was cut short. The backup is ${remote} on the bastion.`);
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
    console.error("It holds every secret of the cluster.");
    console.log(path);
  });
}
