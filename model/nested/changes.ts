// Which edits an existing nested stack can take.
import { digest } from "../digest";
import { problem, type Problem } from "../problems";
import { UNSET } from "../state/fixed-values";
import type { GuestSource } from "../state/schema";
import type { NestedPlan } from "./plan";

/** What the user's own files hold. */
export interface UserFiles {
  installer?: { path: string; sha256: string };
  /** By file name. */
  manifests: Record<string, string>;
}

/** A part of the preview's warning, by which the report knows of it. */
export const ERASES_GUEST = "erases the guest and installs it anew";

export function guestSourceOf({ reinstall, release, nested }: NestedPlan, files: UserFiles): GuestSource {
  const content = (hash: string): string => `content with the checksum ${hash.slice(0, 12)}`;
  const facts = {
    // With a release image, `version` names only the client.
    version: nested.releaseImage ? UNSET : release.version,
    "nested.releaseImage": nested.releaseImage ?? UNSET,
    "nested.installer": files.installer ? content(files.installer.sha256) : UNSET,
    "nested.manifests": Object.keys(files.manifests).length > 0 ? content(digest(files.manifests)) : UNSET,
    "nested.guest.diskGb": String(nested.guest.diskGb),
  };
  return { reinstall, facts };
}

export function* guestChanges(made: GuestSource, wanted: GuestSource): Iterable<Problem> {
  if (wanted.reinstall < made.reinstall) {
    yield problem("reinstall", `is ${wanted.reinstall}, but the guest was made with ${made.reinstall}. Put that back.`);
  }
  if (wanted.reinstall !== made.reinstall) return;
  const fix = `Put that back, or erase the guest and install anew with: pulumi config set reinstall ${made.reinstall + 1}`;
  const imageChanged = wanted.facts["nested.releaseImage"] !== made.facts["nested.releaseImage"];
  for (const [path, value] of Object.entries(wanted.facts)) {
    const was = made.facts[path] ?? value;
    if (was !== value && !(path === "version" && imageChanged)) {
      yield problem(path, `is ${value}, but the guest was installed with ${was === UNSET ? "none" : was}. ${fix}`);
    }
  }
}
