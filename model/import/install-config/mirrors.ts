// The mirrors of install-config.yaml. The two repositories of a release become `mirror`, and any other is passed on.
import type { Data } from "../../openshift3/data";
import { isEmpty, type Block } from "../source";
import type { Carried } from "../system";

const RELEASE_CONTENT = /^quay\.io\/.*(-art-dev|(okd|scos)-content)$/;
const RELEASE_IMAGE = /^quay\.io\/.*\/(ocp-release|scos-release|okd)$/;

function mirrorsOf(entry?: Block): Data[] {
  return [entry?.mirrors ?? []].flat();
}

export const mirrors: Carried = {
  to: "mirror.repository, mirror.releaseRepository, install.overrides",
  carry(draft, name) {
    const given = draft.blocks(name);
    const whole = given.filter((entry) => !isEmpty(entry.source) && mirrorsOf(entry).length > 0);
    const [content, release] = [RELEASE_CONTENT, RELEASE_IMAGE].map((pattern) =>
      whole.find(({ source }) => typeof source === "string" && pattern.test(source)),
    );
    const [ofContent] = mirrorsOf(content);
    const [ofRelease] = mirrorsOf(release);

    // `mirror` stands for both repositories, so the mirror of one alone is passed on like any other.
    const isMirrored = ofContent !== undefined && ofRelease !== undefined;
    if (isMirrored) draft.set("mirror.repository", ofContent);
    if (isMirrored && ofRelease !== ofContent) draft.set("mirror.releaseRepository", ofRelease);
    const isCovered = (entry: Block): boolean =>
      isMirrored && [content, release].includes(entry) && mirrorsOf(entry).length === 1 && !entry.sourcePolicy;
    const others = whole.filter((entry) => !isCovered(entry));
    if (others.length > 0) draft.override("imageDigestSources", others);
    return whole.length < given.length ? "An entry without a source or without mirrors is left out." : undefined;
  },
};
