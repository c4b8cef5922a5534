import * as aws from "@pulumi/aws";
import type * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import type { Plan } from "../../../model/plan";
import { problem, warning, type Problem } from "../../../model/problems";
import { ARCHITECTURES } from "../../../model/release";
import { bootsFedora } from "../../../model/state/old-okd";
import { Refusal } from "../../refusal";

const DEBIAN_ACCOUNT = "136693071363";
const CENTOS_ACCOUNT = "125523088429";
const OKD_REGIONS = ["us-east-1", "us-gov-west-1"];

const stream = z.object({
  images: z.object({ aws: z.object({ regions: z.record(z.string(), z.object({ image: z.string() })) }) }),
});

export function coreosImage({ release }: Plan, region: string, images: unknown): string {
  const regions = stream.safeParse(images).data?.images.aws.regions ?? {};
  const image = regions[region]?.image;
  if (image) return image;
  throw new Refusal(
    `Release ${release.version} has no CoreOS image in ${region}; it has one in: ${Object.keys(regions).join(", ")}.\n` +
      "Copy or import one into this region, and give its ID in coreosImage.",
  );
}

export async function hasImage(id: string, opts: pulumi.InvokeOptions): Promise<boolean> {
  try {
    await aws.ec2.getAmi({ filters: [{ name: "image-id", values: [id] }], includeDeprecated: true }, opts);
    return true;
  } catch (error) {
    if ((error as Error).message.includes("returned no results")) return false;
    throw error;
  }
}

/** Returns the bastion's image. A given ID is not looked up: machines keep an image long after it is withdrawn. */
export async function findImages(
  plan: Plan,
  region: string,
  problems: Problem[],
  opts: pulumi.InvokeOptions,
): Promise<string> {
  const isOkd = plan.release.product === "okd" && !bootsFedora(plan.release);
  if (isOkd && !plan.coreosImage && !OKD_REGIONS.includes(region)) {
    problems.push(
      warning("coreosImage", `is not set, but OKD has so far published images in ${OKD_REGIONS[0]} alone.`),
    );
  }
  if (plan.bastionImage !== "debian-12") return plan.bastionImage;
  const filters = [{ name: "name", values: [`debian-12-${ARCHITECTURES[plan.architecture].go}-*`] }];
  const [newest] = (await aws.ec2.getAmiIds({ owners: [DEBIAN_ACCOUNT], filters, includeDeprecated: true }, opts)).ids;
  if (!newest) problems.push(problem("bastion.image", `is debian-12, which ${region} lacks. Give an image's ID.`));
  return newest ?? "";
}

export async function findNodeImage(
  { nodeImage }: Plan,
  region: string,
  problems: Problem[],
  opts: pulumi.InvokeOptions,
): Promise<string | undefined> {
  if (nodeImage !== "centos-7") return nodeImage;
  const filters = [{ name: "name", values: ["CentOS Linux 7 x86_64*", "CentOS 7.9.2009 x86_64"] }];
  const [newest] = (await aws.ec2.getAmiIds({ owners: [CENTOS_ACCOUNT], filters, includeDeprecated: true }, opts)).ids;
  if (!newest) problems.push(problem("openshift3.image", `is centos-7, which ${region} lacks. Give an image's ID.`));
  return newest;
}
