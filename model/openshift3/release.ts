// Every version that an install of 3.11 has, from the one setting. Playbooks and binaries that differ fail late.
import type { Config } from "../config/schema";
import { openshift3Of } from "./settings";

/** The last tag of openshift-ansible for 3.11. Those before 3.11.340 pull origin's images from where they are gone. */
export const LAST_PATCH = 1159;

/** Earlier playbooks do not run on Ansible 2.9. */
export const FIRST_PATCH = 155;

/** Enterprise's registry, which needs a login. */
export const RED_HAT = "registry.redhat.io";

export interface Versions {
  type: "origin" | "enterprise";
  /** As yum takes it after a package's name. */
  packages: string;
  images: string;
  playbooks: string;
  /** The registry of the images. */
  registry: string;
}

export function patchOf({ version }: Pick<Config, "version">): number | undefined {
  const [, , patch] = version.version.split(".");
  return patch === undefined ? undefined : Number(patch);
}

export function versionsOf(config: Pick<Config, "version" | "openshift3">): Versions {
  const patch = patchOf(config) || undefined;
  const { type = patch ? "enterprise" : "origin", variables } = openshift3Of(config);
  const stock = type === "origin" ? "quay.io" : RED_HAT;
  return {
    type,
    packages: patch ? `-3.11.${patch}` : "-3.11*",
    images: patch ? `v3.11.${patch}` : "v3.11",
    playbooks: `3.11.${patch ?? LAST_PATCH}`,
    registry: typeof variables.oreg_url === "string" ? variables.oreg_url.replace(/\/.*/s, "") : stock,
  };
}

export type Environment = Record<"conda" | "pip", string[]>;

/** What the playbooks run with. The Ansible that they pin takes no later Python or Jinja. */
export function environmentOf({ metrics, logging }: { metrics: boolean; logging: boolean }): Environment {
  return {
    // These two run keytool and patch beside Ansible.
    conda: ["python=3.8", "pip", ...(metrics || logging ? ["openjdk=8", "patch"] : [])],
    pip: [
      "ansible==2.9.13",
      "jinja2==2.11.3",
      "markupsafe==2.0.1",
      "pyyaml==6.0.2",
      "passlib==1.7.4",
      "six==1.16.0",
      "pyopenssl==23.2.0",
      "cryptography==41.0.7",
      "cffi==1.17.1",
      "pycparser==2.22",
    ],
  };
}

export const MICROMAMBA_URL = "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0";
export const PLAYBOOKS_URL = "https://github.com/openshift/openshift-ansible/archive/refs/tags";
