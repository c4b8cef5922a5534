// What an update adds to the cluster, or takes away.
import * as z from "zod";
import { profileOf } from "../clouds";
import type { Capacity } from "../clouds/profile";
import type { Plan } from "../plan";
import { cloudReportOf } from "./clouds";
import type { Resource } from "./resources";

/** Each figure is null where a size's name does not tell, and the stack has no record of it. */
export interface CapacityChange {
  machines: number;
  vcpus: number | null;
  memoryGb: number | null;
  diskGb: number | null;
}

const sizeRecord = z.record(z.string(), z.object({ vcpus: z.number(), memoryGb: z.number(), diskGb: z.number() }));

export function capacityChange(resources: Resource[], recorded: unknown, after?: Plan): CapacityChange {
  const sizes = new Map(Object.entries(sizeRecord.safeParse(recorded).data ?? {}));
  const planned = new Map(after?.machines.map(({ name, size }) => [name, size]));
  const total = { machines: 0, vcpus: 0, memoryGb: 0, diskGb: 0 };

  const count = (sign: number, { kind, name, type }: Resource, state: Resource["was"]): void => {
    if (kind === "volume") return void (total.diskGb += sign * Number(state.size));
    const cloud = cloudReportOf(type);
    const size = cloud?.sizeOf(state, sign > 0 ? planned.get(name) : undefined);
    const has: Partial<Capacity> =
      (typeof size === "string" && (sizes.get(size) ?? (after && profileOf(after).capacityOf?.(size)))) || {};
    total.machines += sign;
    total.vcpus += sign * Number(has.vcpus);
    total.memoryGb += sign * Number(has.memoryGb);
    total.diskGb += sign * Number(cloud?.rootDiskGb.safeParse(state).data ?? has.diskGb);
  };
  for (const resource of resources.filter(({ kind }) => kind === "machine" || kind === "volume")) {
    const { action, type, changed, was, willBe } = resource;
    const sizeInputs = ["size", ...(cloudReportOf(type)?.sizeInputs ?? [])];
    if (action === "update" && !changed.some((key) => sizeInputs.includes(key))) continue;
    if (action !== "create" && action !== "import") count(-1, resource, was);
    if (action !== "delete") count(1, resource, willBe);
  }
  const known = (figure: number): number | null => (Number.isNaN(figure) ? null : figure);
  return { ...total, vcpus: known(total.vcpus), memoryGb: known(total.memoryGb), diskGb: known(total.diskGb) };
}
