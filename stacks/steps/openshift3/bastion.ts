// The steps that set up the bastion of 3.11, and that power it off.
import * as pulumi from "@pulumi/pulumi";
import type { RemoteStep } from "../../../components";
import { MICROMAMBA_URL } from "../../../model/openshift3/release";
import { renderPythonConfigs } from "../../../model/render/proxy";
import { renderServices } from "../../../model/render/services";
import type { Cluster3 } from "../../load/types";
import type { Hosts } from "../../parts/types";
import { serviceVars } from "../service-files";

export function runServices({ plan }: Cluster3, { network, bastion }: Hosts): RemoteStep {
  return bastion.run("services", {
    work: { playbook: "services" },
    vars: { ...serviceVars(plan, network, "bastion"), service_files: "../files" },
    files: network.assigned.apply((assigned) => renderServices(plan, assigned)),
    advice: "On the bastion, see: journalctl -u haproxy -u named -u firewalld",
  });
}

export function installPlaybooks({ plan, secrets }: Cluster3, { bastion }: Hosts): RemoteStep {
  const { versions, environment, playbooksUrl, metrics } = plan.openshift3;
  return bastion.run("tools", {
    work: { playbook: "v3_tools" },
    vars: {
      v3_tools_micromamba: MICROMAMBA_URL,
      v3_tools_packages: environment,
      v3_tools_htpasswd: metrics,
      v3_tools_playbooks: { url: playbooksUrl, version: versions.playbooks },
    },
    files: pulumi.secret(renderPythonConfigs(plan, secrets)),
    silenceSeconds: plan.timeouts.step,
    advice: `Check that the bastion can reach GitHub, conda-forge and PyPI, and that ${playbooksUrl} exists.`,
  });
}

/** It comes after every other step, and runs again after each update that had work for the bastion. */
export function powerOff({ plan, work, inventoryDigest }: Cluster3, { bastion, described }: Hosts): void {
  if (!plan.openshift3.powerOff) return;
  bastion.run("power-off", {
    work: { program: "power_off" },
    vars: { work, inventory: pulumi.secret(inventoryDigest), hosts: described },
    after: [...bastion.host.steps],
    advice: "Stop the bastion in the cloud's console, or set bastion.powerOff to false.",
  });
}
