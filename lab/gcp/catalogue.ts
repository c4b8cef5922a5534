// What the lab's GCP has before any stack: one region, its machine types and disk types, the images, a public zone.
import type { LabMachine } from "../world";
import { GPU_TYPES, MODELS, type TypeWithGpus } from "./gpus";
import { COMPUTE, PROJECT, type Resource, type Store } from "./store";

export const REGION = "us-central1";

export interface Image extends Resource {
  family?: string;
  system: LabMachine["system"];
  architecture: "X86_64" | "ARM64";
  diskSizeGb: string;
}

export interface MachineType extends TypeWithGpus {
  memoryMb: number;
}

/** A real CoreOS stream has other names. */
export const IMAGES = [
  ["debian-cloud", "debian-12-bookworm-v20260112", "debian", "X86_64"],
  ["debian-cloud", "debian-12-bookworm-v20261006", "debian", "X86_64", "debian-12"],
  ["debian-cloud", "debian-12-bookworm-arm64-v20261006", "debian", "ARM64", "debian-12-arm64"],
  ["rhcos-cloud", "rhcos-lab-gcp-x86-64", "coreos", "X86_64"],
  ["rhcos-cloud", "rhcos-lab-gcp-aarch64", "coreos", "ARM64"],
  ["rhcos-cloud", "rhcos-newer-gcp-x86-64", "coreos", "X86_64"],
] as const;

const MB_PER_VCPU = { e2: 4096, n1: 3840, n2: 4096, n2d: 4096, n4: 4096, t2a: 4096 };

export function furnish(store: Store): void {
  const project = `projects/${PROJECT}`;
  store.add("projects", { name: PROJECT });
  store.add(`${project}/regions`, { name: REGION });
  for (const letter of ["a", "ai1a", "b", "c", "f"]) {
    const zone = { name: `${REGION}-${letter}`, status: "UP", region: `${COMPUTE}${project}/regions/${REGION}` };
    const path = `${project}/zones/${store.add(`${project}/zones`, zone).name}`;
    for (const name of ["pd-standard", "pd-balanced", "pd-ssd", "hyperdisk-balanced"])
      store.add(`${path}/diskTypes`, { name });
    for (const [series, memory] of Object.entries(MB_PER_VCPU)) {
      for (const guestCpus of [2, 4, 8, 16]) {
        const type = { name: `${series}-standard-${guestCpus}`, guestCpus, memoryMb: guestCpus * memory };
        store.add<MachineType>(`${path}/machineTypes`, type);
      }
    }
    const models = Object.keys(MODELS).filter((name) => MODELS[name]?.zones.includes(letter));
    for (const name of models) store.add(`${path}/acceleratorTypes`, { name });
    for (const [name, guestCpus, memoryGb, guestAcceleratorType, guestAcceleratorCount] of GPU_TYPES) {
      const accelerators = [{ guestAcceleratorType, guestAcceleratorCount }];
      const type = { name, guestCpus, memoryMb: memoryGb * 1024, accelerators };
      if (models.includes(guestAcceleratorType)) store.add<MachineType>(`${path}/machineTypes`, type);
    }
  }
  for (const [owner, name, system, architecture, family] of IMAGES) {
    store.add<Image>(`projects/${owner}/global/images`, { name, system, architecture, family, diskSizeGb: "10" });
  }
  const zone = { name: "example-com", dnsName: "example.com.", visibility: "public", rrsets: [] };
  store.add(`${project}/managedZones`, zone);
}

export function findImage(store: Store, link: string): Image {
  const [, collection, family] = /(projects\/.*\/images)\/family\/(.+)/.exec(link) ?? [];
  return store.all<Image>(collection).find((image) => family && image.family === family) ?? store.get(link);
}
