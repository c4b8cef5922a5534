// A single-node cluster for development: a libvirt guest, installed by bootstrap-in-place, inside one cloud machine.
import { NestedHost, Network } from "../components";
import type { Config } from "../model/config/schema";
import { GUEST } from "../model/nested/plan";
import { bastionOf } from "../model/plan";
import { admitNested } from "./nested-admit";
import { awaitGuest, chooseInstaller, startGuest } from "./nested-steps";
import { commonOutputs, completion } from "./outputs";
import { installTools, preflight, readCredentials } from "./release-steps";

export async function nested(config: Config): Promise<object> {
  const stack = await admitNested(config);
  const { plan, source, identityId, startCommand } = stack;
  const network = new Network("network", stack);
  const host = new NestedHost("host", { ...stack, network });

  const names = [...plan.nested.hostnames, `*.${plan.names.apps}`];
  const records = names.map((name) => ({ name, address: GUEST.address, reverse: false }));
  const checked = preflight(host, stack, records, [host.libvirt]);
  const tools = installTools(host, plan).step;
  const installer = chooseInstaller(host, stack, [tools, checked]);
  const guest = startGuest(host, stack, [installer]);

  const usable = awaitGuest(host, stack, network, [guest]);
  const credentials = readCredentials(host, plan, [usable], { reinstall: plan.reinstall });

  const finished = [host.access, host.libvirt, checked, tools, installer, guest, credentials];
  return {
    ...commonOutputs(stack, { network, machines: { [bastionOf(plan).name]: host.machine }, credentials, finished }),
    guestAddress: GUEST.address,
    startCommand,
    guestRecord: completion([guest]).apply(() => ({ identity: identityId, ...source })),
  };
}
