// The users of the cluster, and its logins for registries.
import { FILL_IN } from "../../config/values";
import { HTPASSWD } from "../../openshift3/identity-providers";
import { RED_HAT } from "../../openshift3/release";
import { blocksIn } from "../../openshift3/variables";
import type { Draft } from "../draft";
import { addRegistry, decoded, identityProviders, needRegistry, NO_HTPASSWD, takesUsers } from "../logins";
import { isMap } from "../source";
import { each, onlyIf, type Mappings } from "../system";
import { isEnterprise } from "./product";
import { beatenBy } from "./variables";

function registryOf(draft: Draft): string {
  return draft.text("oreg_url").split("/")[0] || (isEnterprise(draft) ? RED_HAT : "quay.io");
}

function needUsers(draft: Draft): void {
  const next = "then set each one's hash with pulumi config set --secret --path openshift3.users.NAME";
  draft.need("openshift3.users", `The users of the htpasswd provider. Write {} here, ${next}.`);
}

export const logins: Mappings = {
  openshift_master_identity_providers: identityProviders,
  openshift_master_htpasswd_users: onlyIf(takesUsers, NO_HTPASSWD, {
    to: "openshift3.users",
    carry(draft, name) {
      const users = decoded(draft.raw(name));
      if (!isMap(users)) return needUsers(draft);
      for (const user of Object.keys(users))
        draft.secret(["openshift3", "users", user], { hint: "The hash, as before." });
    },
  }),
  openshift_master_htpasswd_file: beatenBy(
    "openshift_master_htpasswd_users",
    onlyIf(takesUsers, NO_HTPASSWD, { to: "openshift3.users", carry: needUsers }),
  ),
  openshift_master_manage_htpasswd: { why: "The playbooks must write the file, from openshift3.users." },
  ...each("oreg_auth_user oreg_auth_password", {
    to: "openshift3.registries",
    carry: (draft) => addRegistry(draft, registryOf(draft), draft.text("oreg_auth_user") || FILL_IN),
  }),
  openshift_additional_registry_credentials: {
    to: "openshift3.registries",
    carry(draft, name) {
      if (draft.value(name) === FILL_IN) return addRegistry(draft, FILL_IN, FILL_IN);
      for (const { host, user } of draft.blocks(name)) {
        addRegistry(draft, typeof host === "string" ? host : FILL_IN, user ?? FILL_IN);
      }
    },
  },
};

/** Returns what else differs. */
export function finishLogins(draft: Draft): string[] {
  if (registryOf(draft) === RED_HAT) needRegistry(draft, RED_HAT);
  const providers = draft.get("openshift3.identityProviders");
  // Users may have been added on the masters. With no other provider, nobody could log in without them.
  const kinds = blocksIn(providers).map(({ kind }) => kind);
  if (kinds.length > 0 && kinds.every((kind) => kind === HTPASSWD)) needUsers(draft);
  if (providers !== undefined) return [];
  const before = isEnterprise(draft) ? "let nobody in" : "let everybody in";
  return [`The playbooks' default identity provider ${before}. shiftyard's is htpasswd, with a user admin.`];
}
