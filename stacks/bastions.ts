// The bastion with its volumes and servers, and the standby if there is one.
import { Bastion, NfsVolume, Registry, Standby, type Network, type RemoteStep } from "../components";
import type { CloudMachine } from "../components/clouds/cloud";
import type { Host } from "../components/host";
import { bastionOf, machinesOf } from "../model/plan";
import { recoveryOf } from "../model/state/recovery";
import type { Admitted } from "./admit";
import { policyFor } from "./nodes";
import { InstallSteps } from "./openshift4-steps";
import type { After } from "./release-steps";

export interface Bastions {
  bastion: Bastion;
  /** By name. */
  machines: Record<string, CloudMachine>;
  nfs?: NfsVolume;
  registry?: Registry;
  steps: InstallSteps;
  /** When these have run, NFS is served. */
  exported: RemoteStep[];
  /** Likewise the other servers, on each bastion. */
  serving: RemoteStep[];
  /** The installer can be fetched. */
  fitForTools: RemoteStep[];
  hosts: Host[];
  /** Takes out of the load balancers what has left. */
  balance: (after: After) => RemoteStep[];
}

export function createBastions(admitted: Admitted, network: Network): Bastions {
  const { cloud, plan, vetted, installed, upkeep, upToDateId } = admitted;
  const sizeGb = plan.mirror?.volumeGb;
  const nfs = vetted && new NfsVolume("nfs", { cloud, plan, vetted });
  const registry = sizeGb ? new Registry("registry", { cloud, plan, sizeGb, installed }) : undefined;
  const volumes = [nfs, registry].flatMap((owner) => owner?.volume ?? []);
  const bastion = new Bastion("bastion", {
    ...admitted,
    network,
    policy: policyFor(admitted, bastionOf(plan)),
    volumes,
    recovery: recoveryOf(admitted.known),
  });
  const exported = nfs ? [nfs.exportFrom(bastion)] : [];
  const steps = new InstallSteps(admitted, network, bastion);
  const services = steps.serve();
  const serving = [services, ...(registry ? [registry.serveFrom(bastion, [services])] : [])];
  const one = { bastion, nfs, registry, steps, exported, fitForTools: plan.nodeSettings.fips ? [services] : [] };

  const [, planned] = machinesOf(plan, "bastion");
  if (!planned) {
    const balance: Bastions["balance"] = (after) => steps.balance(after);
    return { ...one, machines: { bastion: bastion.machine }, serving, hosts: [bastion.host], balance };
  }
  // The standby restarts only while the bastion serves.
  const policy = { ...policyFor(admitted, planned), after: planned.name in upkeep.pending ? [...serving] : [] };
  const knownId = upToDateId && upkeep.machines.find(({ name }) => name === planned.name)?.id;
  const standby = new Standby(planned.name, { ...admitted, network, planned, bastion, policy, upToDateId: knownId });
  const second = steps.serveStandby(standby, "services", [standby.prepared]);
  return {
    ...one,
    machines: { bastion: bastion.machine, [planned.name]: standby.machine },
    serving: [...serving, second],
    hosts: [bastion.host, standby.host],
    balance: (after) => [...steps.balance(after), steps.serveStandby(standby, "balancer", [second, ...after])],
  };
}
