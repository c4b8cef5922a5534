// shiftyard's own playbooks on the machines of 3.11, which come before those of openshift-ansible.
import * as pulumi from "@pulumi/pulumi";
import type { RemoteStep } from "../../../components";
import { profileOf } from "../../../model/clouds";
import { BASTION_PRIVATE_PORTS } from "../../../model/isolation";
import { entryOf } from "../../../model/plan";
import { renderCurlConfig } from "../../../model/render/proxy";
import { renderRepositories } from "../../../model/render/yum";
import type { Cluster3 } from "../../load/types";
import type { Hosts } from "../../parts/types";
import { TRY_AGAIN, type Order } from "../limits";

const LONGEST_DNS_WAIT_SECONDS = 120;

/** It looks at the machines that have not joined yet. */
export function runPreflight({ plan, secrets }: Cluster3, hosts: Hosts, { after }: Order): RemoteStep {
  const { names, openshift3, timeouts } = plan;
  const api = { name: names.apiInt, address: entryOf(hosts.network.addresses, openshift3.endpoints.api) };
  const checks = {
    curl_config: renderCurlConfig(plan, secrets, "https"),
    proxies: Object.values(secrets.proxy).flatMap((url) => (url ? new URL(url).host : [])),
    registry: openshift3.versions.registry,
    logins: secrets.inventory?.registries ?? [],
  };
  return hosts.bastion.run("preflight", {
    work: { program: "v3_play", playbook: "v3_preflight" },
    vars: { only_new: true, hosts: hosts.described, v3_preflight_api: api },
    unhashedVars: { v3_preflight_seconds: Math.min(LONGEST_DNS_WAIT_SECONDS, timeouts.ssh) },
    files: { "checks.json": pulumi.secret(JSON.stringify(checks)), "trust-bundle.pem": plan.trustBundle ?? "" },
    after,
    advice: `${TRY_AGAIN} No playbook has run on these machines.`,
  });
}

export function prepareHosts({ plan, secrets }: Cluster3, hosts: Hosts, { after }: Order): RemoteStep {
  const { hosts: planned, versions } = plan.openshift3;
  const disks = planned.map(({ name, disks = [] }) =>
    disks.map(({ purpose, sizeGb }, slot) => ({
      paths: entryOf(hosts.dataVolumes.component.volumes, name)[slot]?.devicePaths,
      gb: sizeGb,
      mount: `/var/lib/${purpose}`,
    })),
  );
  return hosts.bastion.run("hosts", {
    work: { program: "v3_play", playbook: "v3_hosts" },
    vars: {
      hosts: hosts.described.map((host, index) => ({ ...host, disks: disks[index] })),
      v3_hosts_origin: versions.type === "origin",
      v3_hosts_version: versions.packages,
      v3_hosts_has_role: profileOf(plan).openshift3?.cloudProvider !== undefined,
    },
    files: {
      "CentOS-Base.repo": renderRepositories(plan),
      "trust-bundle.pem": plan.trustBundle ?? "",
      proxy: pulumi.secret(plan.noProxy.includes("*") ? "" : (secrets.proxy.https ?? "")),
    },
    after,
    silenceSeconds: plan.timeouts.step,
    advice: `${TRY_AGAIN} yum needs openshift3.centosUrl and originUrl.`,
  });
}

/** Keeps pods from the NFS export and from the bastion's other private ports. */
export function isolatePods({ network, bastion, described }: Hosts, { after }: Order): RemoteStep {
  return bastion.run("isolation", {
    work: { program: "v3_play", playbook: "v3_isolation" },
    vars: {
      hosts: described,
      v3_isolation_address: entryOf(network.addresses, "bastion"),
      v3_isolation_ports: BASTION_PRIVATE_PORTS,
    },
    after,
    advice: "On the machine that the lines above name, see: journalctl -u shiftyard-isolation",
  });
}
