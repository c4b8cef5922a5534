// The product, its release and its components.
import { FILL_IN } from "../../config/values";
import { FIRST_PATCH, LAST_PATCH } from "../../openshift3/release";
import { REMOVED_SWITCHES, REMOVED_VARIABLES, USE_MONITORING } from "../../openshift3/removed-variables";
import { productDefaults } from "../../openshift3/variables";
import type { Draft } from "../draft";
import { converted, each, type Carried, type Mappings } from "../system";
import { beatenBy, setVariable } from "./variables";

/** The strongest comes first: the masters run from the images, and the playbooks fill in each from the next. */
const VERSIONS = ["openshift_image_tag", "openshift_pkg_version", "openshift_version", "openshift_release"];

/** Only enterprise has releases after 3.11.0. */
export function isEnterprise(draft: Draft): boolean {
  const type = draft.get("openshift3.type");
  return type === undefined ? VERSIONS.some((name) => patchIn(draft, name)) : type === "enterprise";
}

/** 0 for 3.11 as a whole, and nothing for another release. */
function patchIn(draft: Draft, name: string): number | undefined {
  const [release, patch = 0] = /^[v-]?3\.11(?:\.(\d+)|(?!\d))/.exec(draft.text(name)) ?? [];
  return release === undefined ? undefined : Number(patch);
}

const version: Carried = {
  to: "version",
  carry(draft, name) {
    const own = patchIn(draft, name);
    const isOpen = (variable: string): boolean => draft.text(variable) === FILL_IN;
    if (own === undefined && !isOpen(name))
      return "It does not name 3.11, the only OpenShift 3 that shiftyard installs.";
    const winner = VERSIONS.find((variable) => patchIn(draft, variable) || isOpen(variable));
    if (!winner || !isEnterprise(draft)) return draft.set("version", "3.11");
    const patch = patchIn(draft, winner);
    if (own !== 0 && own !== patch) return `${winner} wins.`;
    if (patch && patch >= FIRST_PATCH && patch <= LAST_PATCH) return draft.set("version", `3.11.${patch}`);
    draft.need("version", `shiftyard installs 3.11.${FIRST_PATCH} to 3.11.${LAST_PATCH}, or 3.11 for the newest.`);
    return draft.reached.size > 0 ? undefined : `${winner} wins.`;
  },
};

const type = converted("openshift3.type", (draft, name) => draft.text(name).replace(/^openshift-/, ""));

function flagFor(to: string): Carried {
  return converted(to, (draft, name) => (draft.text(name) === FILL_IN ? FILL_IN : draft.isOn(name)));
}

const removed: Mappings = {
  ...Object.fromEntries([...REMOVED_VARIABLES].map(([name, fix]) => [name, { why: `It is removed in 3.11. ${fix}` }])),
  ...each(REMOVED_SWITCHES.join(" "), { why: `It is removed in 3.11. ${USE_MONITORING}` }),
};

export const product: Mappings = {
  openshift_deployment_type: type,
  deployment_type: beatenBy("openshift_deployment_type", type),
  ...each(VERSIONS.join(" "), version),
  oreg_url: {
    to: "openshift3.variables",
    carry(draft, name) {
      const images = draft.text(name).replace(/(\$\{component\}):[\w.-]+$/, "$1:${version}");
      setVariable(draft, name, images);
      return images === draft.text(name) ? undefined : "Its tag now follows version.";
    },
  },
  openshift_enable_service_catalog: flagFor("openshift3.serviceCatalog"),
  openshift_metrics_install_metrics: flagFor("openshift3.metrics"),
  openshift_logging_install_logging: flagFor("openshift3.logging"),
  ...removed,
};

/** Returns what else differs. */
export function finishProduct(draft: Draft): string[] {
  if (!draft.get("version")) draft.set("version", "3.11");
  if (isEnterprise(draft)) {
    draft.set("openshift3.type", "enterprise");
    draft.need("openshift3.image", "An image of RHEL 7, which enterprise needs.");
  }
  const isOther = VERSIONS.some((name) => /^[v-]?\d/.test(draft.text(name)) && patchIn(draft, name) === undefined);
  const nowOff = Object.keys(productDefaults(isEnterprise(draft) ? "enterprise" : "origin")).filter(
    (name) => /_(install|console)$/.test(name) && !draft.has(name),
  );
  return [
    ...(draft.get("openshift3.type") ? [] : ["The files name no product, so it is origin. See openshift3.type."]),
    ...(isOther ? ["The files are for another release, and the new cluster runs 3.11."] : []),
    ...(nowOff.length > 0
      ? [`These were on by default, and are off, as their images may be gone: ${nowOff.join(", ")}.`]
      : []),
  ];
}
