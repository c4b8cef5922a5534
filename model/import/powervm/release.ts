// The release that a cluster of ocp4-upi-powervm ran in the end. Several variables name one, and override one another.
import { FILL_IN } from "../../config/values";
import { parseRelease } from "../../release";
import type { Draft } from "../draft";
import { each, onlyIf, switchFor, type Carried, type Mappings } from "../system";

/** A release, or the reason why the file does not tell it. */
type Reading = { version: string; doubt?: undefined } | { version?: undefined; doubt: string };

const INSTALLER = "openshift_install_tarball";
const MAKERS_SITE = /^https?:\/\/mirror\.openshift\.com\//;
const MAKERS_IMAGE = /^quay\.io\/openshift-release-dev\/ocp-release:([^@]+)/;
/** A release at the end of a folder's or an archive's name, with whatever suffix it has. */
const RELEASE_IN_NAME = /(?<![\d.])[45]\.\d+\.\d+(?![.\d]).*/;
const NOT_EXACT = { doubt: "It names no exact release." };

function readTag(tag: string): Reading {
  const version = tag.replace(/-(ppc64le|multi)$/, "");
  if (parseRelease(version)) return { version };
  if (/-0\.nightly/.test(tag)) return { doubt: "It names a nightly build, which is not the release of that number." };
  if (/-0\.ci\b/.test(tag)) return { doubt: "It names a CI build, which is not the release of that number." };
  if (RELEASE_IN_NAME.test(tag))
    return { doubt: "Its number has a suffix, so it may be another build than the release." };
  return NOT_EXACT;
}

function readImage(image: string): Reading {
  const [, tag] = MAKERS_IMAGE.exec(image) ?? [];
  if (tag) return readTag(tag);
  const { doubt = "Outside Red Hat's repository, a tag only suggests the release." } = readTag(
    image.split(":").at(-1) ?? "",
  );
  return { doubt };
}

function pathOf(url: string): string[] {
  return url.replace(/[?#].*/s, "").split("/");
}

function readUrl(url: string): Reading {
  const names = pathOf(url.replace(/^\w+:\/\/[^/]*/, ""));
  const readings = names
    .flatMap((name) => RELEASE_IN_NAME.exec(name.replace(/\.(tar\.gz|tgz)$/, "")) ?? [])
    .map(readTag);
  const doubtful = readings.find(({ doubt }) => doubt);
  if (doubtful) return doubtful;
  if (new Set(readings.map(({ version }) => version)).size > 1) return { doubt: "It names two releases." };
  return readings[0] ?? NOT_EXACT;
}

/** An EUS upgrade with no target of its own went to the newest release of its channel. */
function wasUpgraded(draft: Draft): boolean {
  if (draft.value("upgrade_image") ?? draft.value("upgrade_version")) return true;
  if (draft.text("eus_upgrade_channel").includes("eus")) return true;
  return Boolean(
    (draft.value("eus_upgrade_channel") ?? draft.value("eus_upgrade_image")) && draft.value("upgrade_channel"),
  );
}

/** The variable that decided, and what it says. */
function releaseOf(draft: Draft): Reading & { name: string } {
  const from = (name: string, read: (text: string) => Reading): Reading & { name: string } => ({
    name,
    ...read(draft.text(name)),
  });
  if (draft.value("upgrade_image")) return from("upgrade_image", readImage);
  if (draft.value("upgrade_version")) return from("upgrade_version", readTag);
  if (wasUpgraded(draft)) return { name: "The EUS upgrade", doubt: "It went to the newest release of a channel." };
  if (draft.isOn("enable_local_registry")) return from("ocp_release_tag", readTag);
  if (draft.value("release_image_override")) return from("release_image_override", readImage);
  return from(INSTALLER, readUrl);
}

function carryVersion(draft: Draft, name: string): string | undefined {
  const { name: decider, version, doubt } = releaseOf(draft);
  if (decider !== name) return `${decider} decided the release.`;
  if (version) draft.set("version", version);
  return doubt;
}

const version: Carried = { to: "version", carry: carryVersion };

/** A URL that names no release is taken to hold the one that the user fills in, unless another variable decided. */
function holdsFinalRelease(draft: Draft, url: string): boolean {
  const own = readUrl(url);
  const final = releaseOf(draft);
  if (own.version) return own.version === final.version;
  return final.name === INSTALLER && own.doubt === NOT_EXACT.doubt;
}

const installer: Carried = {
  to: "version, downloadUrl",
  carry(draft, name) {
    const url = draft.text(name);
    const said = carryVersion(draft, name);
    if (url === FILL_IN || MAKERS_SITE.test(url)) return said;

    if (!holdsFinalRelease(draft, url)) {
      draft.need(
        "downloadUrl",
        "The folder of this release on your server. Without the key, the makers' site is used.",
      );
      return said;
    }
    draft.set("downloadUrl", pathOf(url).slice(0, -1).join("/"));
    return said ?? "That folder must hold both archives under the makers' names, and sha256sum.txt.";
  },
};

/** The secret itself, given in the place of its file, must not be printed. */
const isPath = (text: string): boolean => text !== FILL_IN && /^[^{"]{1,200}$/.test(text);

export const release: Mappings = {
  openshift_client_tarball: { why: "The client comes from the same folder as the installer." },
  [INSTALLER]: installer,
  release_image_override: version,
  enable_local_registry: switchFor("mirror.onBastion"),
  ocp_release_tag: onlyIf((draft) => draft.isOn("enable_local_registry"), "enable_local_registry is off.", version),
  ...each("local_registry_image ocp_release_name", { why: "The bastion's registry needs no such setting." }),
  ...each("upgrade_version upgrade_image", { ...version, remark: "The new cluster starts at this release." }),
  upgrade_channel: onlyIf(wasUpgraded, "It counted only in an upgrade.", { to: "upgrade.channel" }),
  ...each("eus_upgrade_version eus_upgrade_channel eus_upgrade_image eus_upstream", {
    why: "It gave a step on the way of an upgrade. The new cluster starts where that ended.",
  }),
  ...each("upgrade_pause_time upgrade_delay_time", {
    why: "An upgrade is watched until it ends, or timeouts.upgrade.",
  }),
  qe_only_disable_image_policy: { why: "A full cluster installs the signed release that version names." },
  pull_secret_file: {
    to: "pullSecret",
    carry: (draft, name) =>
      draft.secret("pullSecret", { input: isPath(draft.text(name)) ? draft.text(name) : undefined }),
  },
  os_image_stream: {
    to: "install.overrides",
    carry: (draft, name) => draft.override("osImageStream", draft.text(name)),
  },
  installer_log_level: { why: "There is no such setting. shiftyard logs shows each step's output." },
  ...each(
    "helpernode_repo helpernode_tag install_playbook_repo install_playbook_tag ansible_extra_options ansible_repo_name",
    { why: "shiftyard brings its own roles, and installs the Ansible for them." },
  ),
};

/** Asks for the release, with the reason, if the files have not given it. */
export function finishRelease(draft: Draft): void {
  const { name, doubt } = releaseOf(draft);
  const isNamed = name !== INSTALLER || draft.value(INSTALLER) !== undefined;
  draft.need("version", isNamed ? `${name} decided the release. ${doubt} Give one such as 4.20.33.` : undefined);
}
