import * as openstack from "@pulumi/openstack";
import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { clusterLabel, resourceName } from "../../../model/names";
import type { Plan } from "../../../model/plan";
import { ARCHITECTURES } from "../../../model/release";
import type { ChildOptions } from "../../children";
import { downloadImage, type Artifact } from "../../image-download";
import { Refusal } from "../../refusal";
import { detached } from "../../settled";
import type { CloudImage } from "../cloud";
import type { Site } from "./survey";

const disk = z.object({ disk: z.object({ location: z.url(), "uncompressed-sha256": z.hash("sha256") }) });
const stream = z.object({ artifacts: z.object({ openstack: z.object({ formats: z.record(z.string(), disk) }) }) });

export function uploadName(plan: Plan): string {
  return `coreos-${plan.release.version}.${clusterLabel(plan)}`;
}

export function artifactOf({ release }: Plan, images: unknown): Artifact {
  const formats = stream.safeParse(images).data?.artifacts.openstack.formats;
  const found = (formats?.["qcow2.gz"] ?? formats?.["qcow2.xz"])?.disk;
  if (found) return { url: found.location, sha256: found["uncompressed-sha256"] };
  throw new Refusal(`Release ${release.version} has no CoreOS image for OpenStack. Name one of yours in coreosImage.`);
}

export function coreosImage(
  plan: Plan,
  site: Site,
  images: pulumi.Output<unknown>,
  child: ChildOptions<"image">,
): CloudImage {
  // An upload stays when another image is named, since the disks of existing machines may be clones of it.
  if (site.coreosImage && !site.uploaded) return { id: site.coreosImage, ready: [] };

  // The provider could fetch the image itself. It would check no checksum, and trust only the cloud's private CA.
  const file = site.uploaded
    ? "uploaded already"
    : detached(images).apply(async (value) =>
        pulumi.runtime.isDryRun() ? "to be downloaded" : downloadImage(artifactOf(plan, value)),
      );
  const properties = { architecture: ARCHITECTURES[plan.architecture].coreos };
  const args = {
    name: uploadName(plan),
    localFilePath: file,
    diskFormat: "qcow2",
    containerFormat: "bare",
    properties,
  };
  const upload = new openstack.images.Image(
    resourceName(plan, "coreos", plan.release.version),
    args,
    child("image", { ignoreChanges: ["localFilePath", "imageCachePath", "properties"] }),
  );
  return { id: site.coreosImage ?? upload.id, ready: [upload] };
}
