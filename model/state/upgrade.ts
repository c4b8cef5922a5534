// The way from one release to another.
import type { Plan } from "../plan";
import { problem, type Problem } from "../problems";
import { parseRelease, type Release } from "../release";
import type { OperationsRecord } from "./schema";

export interface Route {
  /** The releases to go through, with the wanted one last. */
  hops: string[];
  /** Absent if the cluster keeps its own. */
  channel?: string;
  image?: string;
}

/** The first minor release of OpenShift 4 that may lead to 5.0. */
const BEFORE_5 = 22;

function minorsBetween(from: Release, to: Release): number {
  if (from.major === to.major) return to.minor - from.minor;
  return to.major < from.major ? -1 : to.minor + 1 + Math.max(0, BEFORE_5 - from.minor);
}

/** Early builds come before candidates, and those before the release. */
function isOlder(a: Release, b: Release): boolean {
  const key = ({ version }: Release): string => {
    const stage = /[.-]ec\./.test(version) ? 0 : version.includes("-rc.") ? 1 : 2;
    return version.replace(/^(\d+\.\d+\.\d+)/, `$1.${stage}`);
  };
  return key(a).localeCompare(key(b), "en", { numeric: true }) < 0;
}

/** What the cluster has reached. It stays behind `wanted` only if an upgrade was recorded and never ran. */
export function reachedVersion(wanted: Release, reported: string = ""): string {
  const actual = parseRelease(reported);
  return actual?.product === wanted.product && isOlder(actual, wanted) ? actual.version : wanted.version;
}

/** `accepted` is the last release that shiftyard has asked for and the cluster has taken up. */
export function* retreatProblems(
  { version }: OperationsRecord,
  accepted: string | undefined,
  { release }: Plan,
): Iterable<Problem> {
  const target = parseRelease(accepted ?? "");
  // Once that upgrade is complete, the refusal of a downgrade says it all.
  if (!target || !isOlder(release, target) || !isOlder(parseRelease(version) ?? target, target)) return;
  yield problem(
    "version",
    `is ${release.version}, but the cluster has begun to upgrade to ${target.version} and cannot go back. Set version ` +
      `to ${target.version}, or to the release that it was to reach through that, and run pulumi up to finish.`,
  );
}

export function routeOf(from: string, { release, upgrade: { channel, image, via } }: Plan): Route {
  const { version, product, major, minor } = release;
  const twoHops = via !== undefined && minorsBetween(parseRelease(from) ?? release, release) === 2;
  const okd = version.includes("scos") ? `stable-scos-${major}` : `stable-${major}`;
  const usual = product === "okd" ? okd : `${twoHops ? "eus" : "stable"}-${major}.${minor}`;
  return { hops: twoHops ? [via, version] : [version], channel: channel ?? (image ? undefined : usual), image };
}

export function* upgradeProblems({ version, releaseImage }: OperationsRecord, plan: Plan): Iterable<Problem> {
  const to = plan.release;
  const { image, via } = plan.upgrade;
  const from = parseRelease(version) ?? to;
  if (to.version === version) return;
  const minors = minorsBetween(from, to);
  const runs = `is ${to.version}, but the cluster runs ${version}`;
  const isEus = from.product === "ocp" && from.major === to.major && from.minor % 2 === 0 && minors === 2;
  if (from.product !== to.product) {
    yield problem("version", `${runs}, and neither of OpenShift and OKD upgrades to the other. Put that back.`);
  } else if (isOlder(to, from)) {
    yield problem("version", `${runs} and cannot be downgraded. Put that back.`);
  } else if (minors > 1 && !(isEus && via)) {
    const eus = isEus ? ", or name such a release in upgrade.via" : "";
    const next = from.major < to.major && from.minor >= BEFORE_5 ? `${to.major}.0` : `${from.major}.${from.minor + 1}`;
    yield problem("version", `${runs} and cannot skip a minor release. Upgrade to ${next} first${eus}.`);
  } else if (from.product === "okd" && from.major === 4 && from.minor === 15 && minors === 1 && !image) {
    const fix = "Follow OKD's notes on that upgrade, and then give the release that it runs in upgrade.image.";
    yield problem("version", `${runs}, which gets to 4.16 only by force and with edits by hand. ${fix}`);
  } else if (minors === 2 && minorsBetween(from, parseRelease(via ?? "") ?? from) !== 1) {
    yield problem("upgrade.via", `is ${via}, but must be a release of ${from.major}.${from.minor + 1}.`);
  }
  if (image === undefined && plan.mirror) {
    yield problem(
      "upgrade.image",
      `is missing. A cluster with a mirror needs the release image of ${to.version}, by digest.`,
    );
  }
  if (image !== undefined && image === releaseImage) {
    yield problem("upgrade.image", `is still that of ${version}. Give that of ${to.version}, or remove it.`);
  }
}
