// The known faults of OKD before 4.19, whose nodes boot Fedora CoreOS of 2023. They matter only for what is yet to be made.
import { profileOf } from "../clouds";
import type { Plan } from "../plan";
import { problem, warning, type Problem } from "../problems";
import type { Release } from "../release";

export function bootsFedora({ product, major, minor }: Release): boolean {
  return product === "okd" && major === 4 && minor < 19;
}

/** From 4.16 on, such a node changes to CentOS at its first start. */
export function changesToCentos(release: Release): boolean {
  return bootsFedora(release) && release.minor >= 16;
}

export function* newClusterProblems({ release }: Plan): Iterable<Problem> {
  if (bootsFedora(release)) {
    yield warning(
      "version",
      `is ${release.version}. OKD before 4.19 has known faults at its install. Use a later release.`,
    );
  }
}

export function* newNodeProblems(plan: Pick<Plan, "cloud" | "release" | "coreosImage">): Iterable<Problem> {
  const { release, coreosImage } = plan;
  if (profileOf(plan).bootsPublishedImages && bootsFedora(release) && !coreosImage) {
    yield problem(
      "coreosImage",
      `is missing. ${release.version} names an image that is older than Fedora keeps its cloud images. ` +
        "Import the release's own file, or use OKD 4.19 or later.",
    );
  }
}
