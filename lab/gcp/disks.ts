import { findImage } from "./catalogue";
import { demand } from "./errors";
import { demandRoom, spaceOf } from "./quotas";
import { pathOf, type Kind, type Resource } from "./store";

export interface Disk extends Resource {
  zone: string;
  type: string;
  sizeGb: string;
  sourceImage?: string;
  provisionedIops?: string;
}

const LARGEST_GB = 65536;

export const disks: Kind<Disk> = {
  admit(disk, store) {
    const image = disk.sourceImage ? findImage(store, disk.sourceImage) : undefined;
    const type = store.get(
      disk.type?.includes("projects/")
        ? disk.type
        : `${disk.zone}/diskTypes/${disk.type?.split("/").at(-1) ?? "pd-standard"}`,
    );
    const sizeGb = Number(disk.sizeGb ?? image?.diskSizeGb ?? 500);
    demand(pathOf(type.selfLink).startsWith(`${pathOf(disk.zone)}/`), "resource.type", "Is of another zone");
    demand(sizeGb >= Number(image?.diskSizeGb ?? 1) && sizeGb <= LARGEST_GB, "resource.sizeGb", "Is out of range");
    if (Number(disk.provisionedIops)) {
      const [iops, field] = [Number(disk.provisionedIops), "resource.provisionedIops"];
      demand(type.name === "hyperdisk-balanced", field, `Provisioned IOPS cannot be specified with ${type.name}`);
      demand(iops >= 3000 && iops <= Math.min(500 * sizeGb, 160_000), field, "Is out of range");
    }
    const facts = { type: type.selfLink, sizeGb: String(sizeGb), sourceImage: image?.selfLink };
    Object.assign(disk, facts, { status: "READY", physicalBlockSizeBytes: "4096" });
    demandRoom(store, spaceOf(disk));
  },
  actions: {
    resize(disk, _, { sizeGb }: { sizeGb: string }) {
      demand(Number(sizeGb) > Number(disk.sizeGb), "sizeGb", `New disk size must be larger than ${disk.sizeGb} GiB`);
      disk.sizeGb = String(sizeGb);
    },
  },
};
