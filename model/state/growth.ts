// The edits of the network that a running cluster can take: more zones, and the room for their subnets.
import { covers } from "../cidr";
import { profileOf } from "../clouds";
import { machineCidrOf } from "../config/network-settings";
import type { Config } from "../config/schema";
import type { Plan } from "../plan";
import type { Layout } from "../plan/layout";
import { problem, type Problem } from "../problems";
import { changesSinceCreate } from "./fixed";
import { UNSET, type FixedSettings } from "./fixed-values";

/** Whether the settings keep all the network that a layout has. */
export function keepsLayout(layout: Layout, config: Config, zones: string[]): boolean {
  const existing = profileOf(config).existingNetwork(config);
  return (
    covers(machineCidrOf(config), layout.machineCidr) &&
    continues(layout.zones.join(", "), zones.join(", ")) &&
    continues(layout.existingNetwork ?? UNSET, existing ?? UNSET)
  );
}

/** `layout` is that of the last whole update. Without one, the network is as fixed as the rest of the identity. */
export function changesBeyondGrowth(
  identity: FixedSettings,
  wanted: FixedSettings,
  layout: Layout | undefined,
  plan: Plan,
): Problem[] {
  const accepted = layout ? withGrowth(identity, wanted, layout, plan) : identity;
  const canGrow = plan.release.major > 3 && plan.machines.length > 1;
  const fix = layout
    ? "A zone can only be added, at the end."
    : "Add a zone once an update with those has run to its end.";
  return changesSinceCreate(accepted, wanted).map((found) =>
    found.path === "zones" && canGrow
      ? problem("zones", `is ${wanted.zones}, but the cluster has ${accepted.zones}. ${fix}`)
      : found,
  );
}

/** The identity, with those of the wanted values that only add to the network. */
function withGrowth(identity: FixedSettings, wanted: FixedSettings, layout: Layout, plan: Plan): FixedSettings {
  const had = {
    zones: layout.zones.join(", "),
    "network.machineCidr": layout.machineCidr,
    "existing network": layout.existingNetwork ?? UNSET,
  };
  const { hasZonalSubnets = false } = profileOf(plan);
  const grows: Record<string, boolean> = {
    zones: continues(had.zones, wanted.zones ?? ""),
    "network.machineCidr": hasZonalSubnets && covers(plan.network.machineCidr, layout.machineCidr),
    "existing network": hasZonalSubnets && continues(had["existing network"], plan.network.existing ?? UNSET),
  };
  return { ...identity, ...had, ...Object.fromEntries(Object.entries(wanted).filter(([path]) => grows[path])) };
}

/** The cloud may hold a part of what a failed update has added to the network, so only taking all of it back is safe. */
export function* abandonedGrowth(begun: Layout, done: Layout, next: Layout): Iterable<Problem> {
  const isNew = (name: string): boolean => !next.places[name]?.left && (done.places[name]?.left ?? !done.places[name]);
  const isAsBefore = next.zones.join() === done.zones.join() && next.machineCidr === done.machineCidr;
  if (isAsBefore && !Object.keys(next.places).some(isNew)) return;
  yield problem(
    "zones",
    `an update that failed has begun to build on ${begun.zones.join(", ")} in ${begun.machineCidr}. Go on with ` +
      "that, or first take back all of it, with the new machines, in an update of its own.",
  );
}

/** Whether a list with commas is another, with or without more at its end. */
function continues(had: string, wanted: string): boolean {
  return wanted === had || wanted.startsWith(`${had}, `);
}
