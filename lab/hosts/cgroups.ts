// Two containers in one cgroup take each other's services for their own, so each host gets one.
import { existsSync, mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { basename, join } from "node:path";
import { eventually } from "../shell";

const ROOT = "/sys/fs/cgroup";

function labCgroups(scratch: string): string[] {
  const hierarchies = existsSync(join(ROOT, "cgroup.procs")) ? [""] : ["systemd", "unified"];
  return hierarchies.filter((name) => existsSync(join(ROOT, name))).map((name) => join(ROOT, name, basename(scratch)));
}

/** Returns the words to put before a command that is to run in a new cgroup. */
export function inNewCgroup(scratch: string, name: string): string[] {
  return labCgroups(scratch).flatMap((lab) => {
    mkdirSync(join(lab, name), { recursive: true });
    return ["sh", "-c", 'echo $$ > "$0" && exec "$@"', join(lab, name, "cgroup.procs")];
  });
}

export async function removeCgroups(scratch: string): Promise<void> {
  const remove = (path: string): true => {
    for (const entry of readdirSync(path, { withFileTypes: true }))
      if (entry.isDirectory()) remove(join(path, entry.name));
    rmdirSync(path);
    return true;
  };
  for (const lab of labCgroups(scratch).filter(existsSync))
    await eventually("the lab's hosts to end", 60, () => remove(lab));
}
