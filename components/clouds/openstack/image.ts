import * as openstack from "@pulumi/openstack";
import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { clusterLabel, resourceName } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import { ARCHITECTURES } from "../../../model/release";
import type { ChildOptions } from "../../children";
import { downloadImage, type Artifact } from "../../image-download";
import { Refusal } from "../../refusal";
import { withoutDependencies } from "../../outputs";
import type { CloudImage } from "../cloud";
import { findImages } from "./inventory";
import type { Lookups } from "./lookups";

const disk = z.object({ disk: z.object({ location: z.url(), "uncompressed-sha256": z.hash("sha256") }) });
const stream = z.object({ artifacts: z.object({ openstack: z.object({ formats: z.record(z.string(), disk) }) }) });

const UPLOADED = "uploaded already";

export function uploadName(plan: Plan, version: string = plan.release.version): string {
  return `coreos-${version}.${clusterLabel(plan)}`;
}

export async function findUploads(plan: Plan, { api }: Lookups, versions: string[]): Promise<string[]> {
  const found = await Promise.all(versions.map((version) => findImages(api, uploadName(plan, version))));
  return versions.filter((_, index) => found[index]?.length);
}

export function artifactOf({ release }: Plan, images: unknown): Artifact {
  const formats = stream.safeParse(images).data?.artifacts.openstack.formats;
  const found = (formats?.["qcow2.gz"] ?? formats?.["qcow2.xz"])?.disk;
  if (found) return { url: found.location, sha256: found["uncompressed-sha256"] };
  throw new Refusal(`Release ${release.version} has no CoreOS image for OpenStack. Name one of yours in coreosImage.`);
}

export function coreosImage(
  plan: Plan,
  lookups: Lookups,
  images: pulumi.Output<unknown>,
  child: ChildOptions<"image">,
  keptUploads: string[],
): CloudImage {
  const declare = (version: string, localFilePath: pulumi.Input<string>): openstack.images.Image => {
    const properties = { architecture: ARCHITECTURES[plan.architecture].coreos };
    return new openstack.images.Image(
      resourceName(plan, "coreos", version),
      { name: uploadName(plan, version), localFilePath, diskFormat: "qcow2", containerFormat: "bare", properties },
      child("image", { ignoreChanges: ["localFilePath", "imageCachePath", "properties"] }),
    );
  };
  // An upload stays when another image takes its place, since the disks of existing machines may be clones of it.
  const kept = keptUploads.map((version) => declare(version, UPLOADED));
  if (lookups.coreosImage && !lookups.uploaded) return { id: lookups.coreosImage, ready: kept };

  // The provider could fetch the image itself. It would check no checksum, and trust only the cloud's private CA.
  const file = lookups.uploaded
    ? UPLOADED
    : withoutDependencies(images).apply(async (value) =>
        pulumi.runtime.isDryRun() ? "to be downloaded" : downloadImage(artifactOf(plan, value)),
      );
  const upload = declare(plan.release.version, file);
  return { id: lookups.coreosImage ?? upload.id, ready: [...kept, upload] };
}
