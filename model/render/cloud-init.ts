import { BASTION_USER } from "../names";
import { toYaml } from "./yaml";

/** All that a bastion needs at its first boot: to be recognised, and to let shiftyard in. It downloads nothing. */
export interface FirstBoot {
  hostKey: { privateKey: string; publicKey: string };
  deployKey: string;
  authorizedKeys: string[];
}

/** Stand-ins that are no shorter than the keys which a stack generates. */
export const SAMPLE_FIRST_BOOT: FirstBoot = {
  hostKey: { privateKey: `${"x".repeat(70)}\n`.repeat(9), publicKey: "x".repeat(170) },
  deployKey: "x".repeat(170),
  authorizedKeys: [],
};

export function renderCloudInit({ hostKey, deployKey, authorizedKeys }: FirstBoot): string {
  return `#cloud-config\n${toYaml({
    hostname: "bastion",
    manage_etc_hosts: "localhost",
    ssh_pwauth: false,
    ssh_keys: { ecdsa_private: hostKey.privateKey, ecdsa_public: hostKey.publicKey },
    users: [
      {
        name: BASTION_USER,
        shell: "/bin/bash",
        sudo: "ALL=(ALL) NOPASSWD:ALL",
        ssh_authorized_keys: [deployKey, ...authorizedKeys],
      },
    ],
  })}`;
}
