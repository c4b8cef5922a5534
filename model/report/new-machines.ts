// Edits that change no resource, since they reach only the machines that are made from now on.
import { profileOf } from "../clouds";
import type { Config } from "../config/schema";
import { poolPathOf } from "../names";
import { newMachineKeys } from "../plan/new-machines";
import { allPools } from "../plan/pools";
import { editsOf } from "./edits";
import type { Context, Effect } from "./effect";
import type { Resource } from "./resources";

/** `rebuilds` has the highest number that `rebuild` has had, by machine name. */
export function newMachineEffects(
  context: Context,
  all: Resource[],
  rebuilds: Record<string, { asked: number }>,
): Effect[] {
  const { after, machines } = context;
  if (!after || after.kind === "nested") return [];
  const madeAnew = all.filter(({ kind, action }) => kind === "machine" && action !== "update").map(({ name }) => name);
  const staying = machines.filter((name) => name !== "bootstrap" && !madeAnew.includes(name));

  return [...new Set(staying.map(poolPathOf))].flatMap((block) => {
    const settings = settingsForNewMachines(after, block);
    if (editsOf(context, settings).length === 0) return [];
    const names = staying.filter((name) => poolPathOf(name) === block);
    const [first = ""] = names;
    const next = Math.max(after.rebuild[first] ?? 0, rebuilds[first]?.asked ?? 0) + 1;
    const canRebuild = after.version.major > 3 && !(block === "masters" && after.masters.count === 1);
    const others = names.length > 1 ? ", and likewise for the others" : "";
    const way = canRebuild ? `: to apply it, set rebuild.${first} to ${next}${others}` : "";
    const says = `reaches only new machines, and not {}${way}`;
    return names.map((name): Effect => ({ level: "safe", says, name, settings }));
  });
}

function settingsForNewMachines(config: Config, block: string): string[] {
  const { report, zoneCount } = profileOf(config);
  const shared = report.newMachineSettings ?? [];
  if (block === "bastion") return ["bastion.diskGb", "bastion.image", ...shared];
  const pool = allPools(config).find(({ path }) => path === block)?.settings;
  // Where the network is built on zones, a rebuild moves no machine, and a warning says what does.
  const keys = [...newMachineKeys(config, pool ?? {}), ...(zoneCount ? [] : ["zones"])];
  return [...keys.map((key) => `${block}.${key}`), "coreosImage", "openshift3.image", ...shared];
}
