// A single-node cluster for development: a libvirt guest, installed by bootstrap-in-place, inside one cloud machine.
import { NestedHost, Network } from "../components";
import type { Config } from "../model/config/schema";
import { GUEST } from "../model/nested/plan";
import { bastionOf } from "../model/plan";
import { configureGuest } from "./configure-step";
import { finish } from "./finish";
import { admitNested } from "./nested-admit";
import { awaitGuest, chooseInstaller, startGuest } from "./nested-steps";
import { commonOutputs } from "./outputs";
import { installTools, preflight, readCredentials, rotate } from "./release-steps";
import type { StateStore } from "./state";

export async function nested(config: Config, store: StateStore): Promise<object> {
  const stack = await admitNested(config, store);
  const { plan, source, startCommand } = stack;
  const network = new Network("network", stack);
  const host = new NestedHost("host", { ...stack, network });

  const names = [...plan.nested.hostnames, `*.${plan.names.apps}`];
  const records = names.map((name) => ({ name, address: GUEST.address, reverse: false }));
  const checked = preflight(host, stack, records, [host.libvirt]);
  const tools = installTools(host, plan).step;
  const installer = chooseInstaller(host, stack, [tools, checked]);
  const guest = startGuest(host, stack, [installer]);

  const usable = awaitGuest(host, stack, network, [guest]);
  configureGuest(host, stack, [rotate(host, stack, [usable])]);
  const credentials = readCredentials(host, plan, [usable], { reinstall: plan.reinstall });

  const built = { network, machines: { [bastionOf(plan).name]: host.machine }, steps: host.host.steps, credentials };
  const finished = await finish(stack, built, () => Promise.resolve({ state: { guest: source } }));
  return { ...commonOutputs(stack, built, finished), guestAddress: GUEST.address, startCommand };
}
