// The maps bastion, bootstrap, master and worker of ocp4-upi-powervm.
import { FILL_IN } from "../../config/values";
import { LOAD_BALANCER, STANDBY } from "../../names";
import type { Draft } from "../draft";
import { converted, each, onlyIf, under, type Carried, type Mappings } from "../system";

/** Each role's own setting for its zone. */
const ZONE_SETTINGS = { bastion: "bastion.zone", master: "masters.zones", worker: "workers.zones" };

export const hasStandby = (draft: Draft): boolean => Number(draft.text("bastion.count")) > 1;

/** `machinesOf` names the machines that take an address, given how many addresses there are. */
function addresses(machinesOf: (draft: Draft, given: number) => string[]): Carried {
  return {
    to: "network.addresses",
    carry(draft, name): string | undefined {
      const given = draft.words(name);
      const machines = machinesOf(draft, given.length);
      for (const [index, address] of given.entries()) {
        const machine = machines[index];
        if (machine) draft.set(["network", "addresses", machine], address);
      }
      return given.length > machines.length ? "The addresses that no machine took are left out." : undefined;
    },
  };
}

const otherImage = onlyIf(
  (draft, name) => draft.text(name) === draft.text("master.image_id"),
  "All nodes have the masters' image.",
  { to: "coreosImage" },
);

function pool(role: "master" | "worker"): Mappings {
  const hasVolumes = (draft: Draft): boolean => !["", "0"].includes(draft.text(`${role}.data_volume_count`));
  const volumes = (key: string): Carried =>
    onlyIf(hasVolumes, "There are no data volumes.", { to: `${role}s.dataVolumes.${key}` });
  return under(`${role}.`, {
    count: { to: `${role}s.count` },
    instance_type: { to: `${role}s.size` },
    image_id: role === "master" ? { to: "coreosImage" } : otherImage,
    availability_zone: converted(ZONE_SETTINGS[role], (draft, name) => [draft.text(name)]),
    fixed_ips: addresses((draft, given) => {
      const count = Number.parseInt(draft.text(`${role}.count`));
      return Array.from({ length: count < given ? count : given }, (_, index) => `${role}-${index}`);
    }),
    data_volume_count: volumes("count"),
    data_volume_size: volumes("sizeGb"),
  });
}

export const machines: Mappings = {
  openstack_availability_zone: converted("zones", (draft, name) => [draft.text(name)]),
  ...pool("master"),
  ...pool("worker"),
  ...under("bootstrap.", {
    count: { why: "The bootstrap node is made for the install, and removed after it." },
    ...each("instance_type availability_zone", {
      why: "The bootstrap node has the masters' size, and no settings of its own.",
    }),
    image_id: otherImage,
    fixed_ips: addresses(() => ["bootstrap"]),
  }),
  ...under("bastion.", {
    count: { to: "bastion.count" },
    instance_type: { to: "bastion.size" },
    image_id: { to: "bastion.image" },
    availability_zone: { to: ZONE_SETTINGS.bastion },
    fixed_ips: onlyIf(
      hasStandby,
      "A single bastion took its address from fixed_ip_v4 alone.",
      addresses(() => ["bastion", STANDBY]),
    ),
    fixed_ip_v4: addresses((draft) => [hasStandby(draft) ? LOAD_BALANCER : "bastion"]),
  }),
};

export function finishMachines(draft: Draft): void {
  for (const setting of ["coreosImage", "bastion.image"]) draft.need(setting);
  for (const setting of ["masters.dataVolumes", "workers.dataVolumes"]) {
    if (draft.get(setting)) draft.need(`${setting}.sizeGb`);
  }
  // A role's empty zone beat openstack_availability_zone, whose place `zones` takes.
  for (const [role, setting] of Object.entries(ZONE_SETTINGS)) {
    if (draft.get("zones") && draft.raw(`${role}.availability_zone`) === "") {
      draft.need(
        setting,
        "The cloud's default zone, which an empty zone chose.",
        role === "bastion" ? FILL_IN : [FILL_IN],
      );
    }
  }
}
