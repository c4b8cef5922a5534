import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { bridge } from "./bridge";
import { programs } from "./conda";
import { definitions } from "./definitions";
import { image } from "./image";
import { part } from "./part";
import { ensureSystemPackages } from "./system";

/** The real `oc`, packed as a release's site serves it. */
export const client = part("client", programs.folder, async (folder, step) => {
  await programs.ensure();
  mkdirSync(folder);
  await step([
    "tar",
    "--use-compress-program=gzip -1",
    "-chf",
    join(folder, "client.tar.gz"),
    "-C",
    join(programs.folder, "bin"),
    "oc",
  ]);
});

/** All downloads happen here, side by side, before the lab cuts itself off. */
export async function setUp(more: { ensure(): Promise<void> }[]): Promise<void> {
  const system = ensureSystemPackages();
  const builds = await Promise.allSettled([
    bridge.ensure(),
    definitions.ensure(),
    programs.ensure().then(() => client.ensure()),
    ...[image, ...more].map((needed) => system.then(() => needed.ensure())),
  ]);
  for (const build of builds) if (build.status === "rejected") throw build.reason;
}
