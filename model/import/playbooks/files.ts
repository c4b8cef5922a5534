// Variables that name files beside the old inventory. The playbooks will run on a new bastion, which has none of them.
import { PROVIDER_KINDS } from "../../openshift3/identity-providers";
import { FILE_VARIABLES } from "../../openshift3/known-variables";
import { isMap } from "../source";
import { each, type Carried, type Mappings } from "../system";
import { beatenBy, passedOnUnless, setVariable } from "./variables";

const WITH_ITS_FILES = "It works only with certificate files, which are left out.";

/** The playbooks also take the text of an identity provider's CA. */
function caFile(kind: string, ca: string): Carried {
  return beatenBy(ca, {
    to: "openshift3.variables",
    carry(draft) {
      const providers = draft.get("openshift3.identityProviders") ?? [];
      const isUsed = !Array.isArray(providers) || JSON.stringify(providers).includes(kind);
      if (!isUsed) return "No identity provider reads it.";
      return draft.need(`openshift3.variables.${ca}`, "The text of that file, which the new bastion lacks.");
    },
  });
}

/** It must follow the identity providers. */
export const files: Mappings = {
  ...Object.fromEntries(
    Object.entries(PROVIDER_KINDS).flatMap(([kind, { ca }]) => (ca ? [[`${ca}_file`, caFile(kind, ca)]] : [])),
  ),
  ...each([...FILE_VARIABLES, "openshift_master_oauth_template", "openshift_master_oauth_templates"].join(" "), {
    why: "It names files that the new machines lack. After the install, copy them there, set it and run its playbook.",
  }),
  ...each(
    `openshift_master_overwrite_named_certificates openshift_named_certificate_omit_cafile
     openshift_hosted_router_create_certificate openshift_hosted_router_certificate_from_remote`,
    { why: WITH_ITS_FILES },
  ),
  openshift_hosted_registry_routetermination: passedOnUnless((draft, name) =>
    draft.text(name) === "reencrypt" ? WITH_ITS_FILES : undefined,
  ),
  openshift_master_audit_config: {
    to: "openshift3.variables",
    carry(draft, name) {
      const given = draft.raw(name);
      if (!isMap(given) || !given.policyFile) return setVariable(draft, name, given);
      setVariable(draft, name, Object.fromEntries(Object.entries(given).filter(([key]) => key !== "policyFile")));
      return "Its policyFile is left out, as the new masters lack that file. Put the policy into policyConfiguration.";
    },
  },
};
