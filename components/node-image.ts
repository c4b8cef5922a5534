import * as pulumi from "@pulumi/pulumi";
import { childOptions, type Transforms } from "./children";
import type { Cloud, CloudImage } from "./clouds/cloud";
import { Refusal } from "./refusal";

export interface NodeImageArgs {
  cloud: Cloud;
  /** One architecture's part of the installer's CoreOS stream. */
  stream: pulumi.Output<unknown>;
  /** From `Cloud.findUploads`: earlier releases, from whose images the older machines were made. */
  keptUploads?: string[];
  /** Refuses an image that the cloud lacks. Only a new machine needs it: the others keep theirs long after it is gone. */
  mustExist?: boolean;
  transform?: Transforms<"image">;
}

/** The image of new nodes: the one in `coreosImage`, or else the release's own, uploaded if the cloud lacks it. */
export class NodeImage extends pulumi.ComponentResource implements CloudImage {
  readonly id: pulumi.Input<string>;
  readonly ready: pulumi.Resource[];

  constructor(
    name: string,
    { cloud, stream, keptUploads, mustExist, transform }: NodeImageArgs,
    opts?: pulumi.ComponentResourceOptions,
  ) {
    super("shiftyard:index:NodeImage", name, {}, opts);
    const { id, ready } = cloud.coreosImage(stream, childOptions(this, transform), keptUploads);
    this.id = mustExist ? pulumi.output(id).apply((known) => requireImage(cloud, known)) : id;
    this.ready = ready;
    this.registerOutputs();
  }
}

async function requireImage(cloud: Cloud, id: string): Promise<string> {
  if ((await cloud.hasImage?.(id)) !== false) return id;
  throw new Refusal(
    `The release names the image ${id}, which the cloud no longer has. Name one of yours in coreosImage.`,
  );
}
