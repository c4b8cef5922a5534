import { addressAt } from "../cidr";
import { rmcImageOf } from "../clouds/openstack-options";
import type { NestedPlan } from "../nested/plan";
import { machinesOf, SAMPLE_NETWORK, withLoadBalancer, type Plan, type Wiring } from "../plan";
import { masked, type Secrets } from "../secrets";
import { renderPointer } from "./ignition";
import { renderGuestInstallConfig, renderInstallConfig } from "./install-config";
import { renderLibvirtDomain, renderLibvirtNetwork } from "./libvirt";
import { renderRmc } from "./rmc";
import { renderServices } from "./services";
import { renderStorage } from "./storage";

/** What the hosts would get, by file name, with secrets masked. */
export function renderFiles(plan: Plan, secrets: Secrets): Record<string, string> {
  const wiring = sampleWiring(plan);
  const rmcImage = rmcImageOf(plan);
  const pointers = machinesOf(plan, "bootstrap", "master", "worker").map((machine): [string, string] => [
    `ignition/${machine.name}.ign`,
    `${renderPointer(plan, machine)}\n`,
  ]);
  return {
    "plan.json": `${JSON.stringify(plan, null, 2)}\n`,
    "install-config.yaml": renderInstallConfig(plan, masked(secrets)),
    "storage.yaml": renderStorage(wiring.addresses),
    ...(rmcImage && { "rmc.yaml": renderRmc(rmcImage) }),
    ...renderServices(plan, wiring),
    ...Object.fromEntries(pointers),
  };
}

export function renderNestedFiles(plan: NestedPlan, secrets: Secrets): Record<string, string> {
  return {
    "plan.json": `${JSON.stringify(plan, null, 2)}\n`,
    "install-config.yaml": renderGuestInstallConfig(plan, masked(secrets)),
    "domain.xml": renderLibvirtDomain(plan),
    "network.xml": renderLibvirtNetwork(plan),
  };
}

/** Samples stand for what the cloud has yet to pick. */
function sampleWiring(plan: Plan): Wiring {
  const each = (pick: (number: number, address: string | null) => string): Record<string, string> =>
    Object.fromEntries(plan.machines.map(({ name, address }, index) => [name, pick(index + 1, address)]));
  return {
    addresses: withLoadBalancer(
      plan,
      each((number, address) => address ?? addressAt(SAMPLE_NETWORK, number)),
    ),
    macs: each((number) => `02:00:00:00${number.toString(16).padStart(4, "0").replace(/../g, ":$&")}`),
    gateway: addressAt(plan.network.machineCidr, 1),
  };
}
