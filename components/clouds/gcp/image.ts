import * as gcp from "@pulumi/gcp";
import type * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import { bastionOf, settingOf, type Plan } from "../../../model/plan";
import { warning, type Problem } from "../../../model/problems";
import { Refusal } from "../../refusal";
import { ifFound } from "./if-found";

const stream = z.object({ images: z.object({ gcp: z.object({ project: z.string(), name: z.string() }) }) });

export function coreosImage({ release }: Plan, images: unknown): string {
  const image = stream.safeParse(images).data?.images.gcp;
  if (image) return `projects/${image.project}/global/images/${image.name}`;
  throw new Refusal(`Release ${release.version} has no CoreOS image for GCP. Name one of yours in coreosImage.`);
}

export function bastionImage({ bastionImage: image, architecture }: Plan): string {
  if (image !== "debian-12") return image;
  return `projects/debian-cloud/global/images/family/debian-12${architecture === "arm64" ? "-arm64" : ""}`;
}

export async function hasImage(path: string, opts: pulumi.InvokeOptions): Promise<boolean> {
  const [, project, family, name] = /^projects\/(.+)\/global\/images\/(?:family\/(.+)|(.+))$/.exec(path) ?? [];
  return (await ifFound(gcp.compute.getImage({ project, family, name }, opts))) !== undefined;
}

/** A missing image gives only a warning, since machines keep an image long after it is withdrawn. */
export async function missingImages(plan: Plan, opts: pulumi.InvokeOptions): Promise<Problem[]> {
  const given = { [settingOf(bastionOf(plan), "image")]: plan.bastionImage, coreosImage: plan.coreosImage ?? "" };
  const checks = Object.entries(given).map(async ([path, image]) => {
    const found = !image.startsWith("projects/") || (await hasImage(image, opts));
    return found ? [] : [warning(path, `is ${image}, which does not exist. No new machine can be made from it.`)];
  });
  return (await Promise.all(checks)).flat();
}
