// The steps that only a nested install has.
import * as pulumi from "@pulumi/pulumi";
import type { NestedHost, Network, RemoteStep } from "../../components";
import { BASTION_USER } from "../../model/names";
import { GUEST } from "../../model/nested/plan";
import { renderGuestInstallConfig } from "../../model/render/install-config";
import { renderLibvirtDomain } from "../../model/render/libvirt";
import type { NestedCluster } from "../load/types";
import { TRY_AGAIN, waitsUpTo, type Order } from "./limits";

const UPLOADED_INSTALLER = `/home/${BASTION_USER}/openshift-install`;

/** Takes the user's own installer, or else that of the release image, or else the one that the tools step has brought. */
export function chooseInstaller(
  { plan, secrets, files }: NestedCluster,
  host: NestedHost,
  { after }: Order,
): RemoteStep {
  const upload = files.installer && host.upload("installer", files.installer, UPLOADED_INSTALLER);
  return host.run("installer", {
    work: { playbook: "installer" },
    vars: {
      installer_image: plan.nested.releaseImage ?? "",
      installer_upload: files.installer ? { path: UPLOADED_INSTALLER, sha256: files.installer.sha256 } : null,
      // A tag may have moved since the last install.
      installer_attempt: plan.reinstall,
    },
    files: { "pull-secret": pulumi.secret(secrets.pullSecret) },
    after: [after, upload],
    silenceSeconds: plan.timeouts.step,
    advice: "Check nested.releaseImage and nested.installer, and that pullSecret has a login for the image's registry.",
  });
}

/** It erases an earlier guest only if `reinstall` has risen, and only once the new one is ready to boot. */
export function startGuest(cluster: NestedCluster, host: NestedHost, { after }: Order): RemoteStep {
  const { plan, secrets, keys, files, source } = cluster;
  const { releaseImage = "", guest } = plan.nested;
  const manifests = Object.entries(files.manifests).map(([name, text]): [string, string] => [
    `manifests/${name}`,
    text,
  ]);
  return host.run("guest", {
    work: { playbook: "guest" },
    vars: {
      guest_name: plan.name,
      guest_wanted: source,
      guest_disk: { path: GUEST.disk, gb: guest.diskGb },
      guest_iso: GUEST.iso,
      guest_apps_domain: plan.names.apps,
      guest_release_image: releaseImage,
      guest_own_installer: files.installer !== undefined,
    },
    files: pulumi.secret({
      "install-config.yaml": keys.deploy.publicKey.apply((key) => renderGuestInstallConfig(plan, secrets, key)),
      "domain.xml": renderLibvirtDomain(plan),
      ...Object.fromEntries(manifests),
    }),
    after,
    silenceSeconds: plan.timeouts.step,
    advice: `${TRY_AGAIN} QEMU's log is in /var/log/libvirt/qemu.`,
  });
}

export function awaitGuest(
  { plan, keys }: NestedCluster,
  host: NestedHost,
  network: Network,
  { after }: Order,
): RemoteStep {
  const { reinstall, name, timeouts } = plan;
  return host.run("install-complete", {
    work: { program: "await_guest" },
    vars: { reinstall, domain: name, iso: GUEST.iso, guest: GUEST.address, host: network.publicAddress },
    files: { key: keys.deploy.privateKey },
    after,
    ...waitsUpTo(timeouts.install),
    advice:
      `Run pulumi up to wait on, or raise reinstall. To look inside, log in there as ${BASTION_USER} with a key of ` +
      "ssh.authorizedKeys. An update that adds one gives it access at once.",
  });
}
