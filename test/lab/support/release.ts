// The first release, from git's history.
import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setFault } from "../../../lab/faults";
import { CHECKOUT, inLab } from "../../../lab/places";
import { run } from "../../../lab/shell";
import { Stack } from "./stack";

const FIRST_RELEASE = "a945424490de682a8086c8bb5cebdf98e24060fa";

/** The same stack, in a checkout of that release. */
export async function underFirstRelease(stack) {
  const [cwd, archive, file] = [inLab("release"), inLab("tmp/release.tar"), `Pulumi.${stack.name}.yaml`];
  mkdirSync(cwd);
  await run(["git", "-C", CHECKOUT, "-c", "safe.directory=*", "archive", `--output=${archive}`, FIRST_RELEASE]);
  // Google's provider would take the lab's token, "lab", for the path of that folder.
  await run(["tar", "-xf", archive, "-C", cwd, "--anchored", "--exclude=lab"]);
  symlinkSync(join(CHECKOUT, "node_modules"), join(cwd, "node_modules"));
  cpSync(join(stack.cwd, file), join(cwd, file));
  const released = new Stack(stack.name, cwd);
  setFault("first-release", true);
  const handOver = () => {
    cpSync(join(cwd, file), join(stack.cwd, file));
    setFault("first-release", false);
  };
  return { released, handOver };
}
