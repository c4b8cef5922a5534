import { addressAt } from "../cidr";
import { machinesOf, type Addresses, type Plan } from "../plan";
import { masked, type Secrets } from "../secrets";
import { renderHaproxy } from "./haproxy";
import { renderIgnitionServer, renderPointer } from "./ignition";
import { renderInstallConfig } from "./install-config";
import { renderStorage } from "./storage";

/** Set aside for benchmarks by RFC 2544, so no reader takes it for a real network. */
export const SAMPLE_NETWORK = "198.18.0.0/15";

/** What the hosts would get, by file name, with secrets masked. */
export function renderFiles(plan: Plan, secrets: Secrets): Record<string, string> {
  const addresses: Addresses = Object.fromEntries(
    plan.machines.map(({ name, address }, index) => [name, address ?? addressAt(SAMPLE_NETWORK, index + 1)]),
  );
  const pointers = machinesOf(plan, "bootstrap", "master", "worker").map((machine): [string, string] => [
    `ignition/${machine.name}.ign`,
    `${renderPointer(plan, machine)}\n`,
  ]);
  return {
    "plan.json": `${JSON.stringify(plan, null, 2)}\n`,
    "install-config.yaml": renderInstallConfig(plan, masked(secrets)),
    "haproxy.cfg": renderHaproxy(plan, addresses),
    "nginx.conf": renderIgnitionServer(plan, addresses),
    "storage.yaml": renderStorage(addresses),
    ...Object.fromEntries(pointers),
  };
}
