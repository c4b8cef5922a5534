// OpenShift 4 and later on `platform: none`, in the order of Red Hat's guide to a user-provisioned install.
import {
  Bastion,
  DataVolumes,
  DnsRecords,
  Network,
  NfsVolume,
  NodeImage,
  NodePool,
  type NodePoolArgs,
} from "../components";
import type { Role } from "../model/addresses";
import type { Config } from "../model/config/schema";
import { machinesOf } from "../model/plan";
import { admit, atFrontAddress } from "./admit";
import { outputsOf } from "./openshift4-outputs";
import { InstallSteps } from "./openshift4-steps";
import { awaitInstall, installTools, readCredentials } from "./release-steps";

export async function openshift4(config: Config): Promise<object> {
  const provisional = await admit(config);
  const network = new Network("network", provisional);
  const admitted = await atFrontAddress(config, provisional, network);
  const { cloud, plan, secrets, vetted, installed } = admitted;

  const dns = new DnsRecords("dns", { cloud, plan, secrets, network });
  const nfs = new NfsVolume("nfs", { cloud, plan, vetted });
  const bastion = new Bastion("bastion", { ...admitted, network, volumes: [nfs.volume] });
  const exported = nfs.exportFrom(bastion);
  const steps = new InstallSteps(admitted, network, bastion);

  const services = steps.serve();
  const tools = installTools(bastion, plan);
  const preflight = steps.preflight([services, tools.step, dns]);
  const ignition = installed ? undefined : steps.makeIgnition([preflight]);

  const image = new NodeImage("image", { cloud, stream: tools.coreosStream });
  const dataVolumes = new DataVolumes("data", { cloud, plan, machines: machinesOf(plan, "master", "worker") });
  const shared = {
    cloud,
    plan,
    network,
    image,
    dataVolumes,
    generation: plan.reinstall,
    after: [ignition ?? preflight],
  };
  const pool = (name: string, role: Role, more?: Partial<NodePoolArgs>): NodePool =>
    new NodePool(name, { ...shared, machines: machinesOf(plan, role), ...more });
  const bootstrap = ignition && pool("bootstrap", "bootstrap", { ignitionSha512: ignition.result });
  const masters = pool("masters", "master");
  const workers = pool("workers", "worker");
  const machines = { ...masters.machines, ...workers.machines };

  const bootstrapped = bootstrap && steps.awaitBootstrap([bootstrap, masters]);
  const retired = bootstrapped && steps.retireBootstrap([bootstrapped]);
  const nodes = steps.reconcileNodes(machines, [bootstrapped ?? preflight]);
  const managed = steps.runRmc(machines, [nodes]);
  dataVolumes.attach(machines, managed);
  const storage = steps.provideStorage([nodes, exported]);
  const credentials = readCredentials(bastion, plan, [awaitInstall(bastion, plan, [storage])]);

  const finished = [credentials, bastion.access, services, tools.step, preflight, exported, nodes, storage, ...managed];
  const all = { bastion: bastion.machine, ...bootstrap?.machines, ...machines };
  return outputsOf(admitted, { network, dns, nfs, machines: all, retired, credentials, finished });
}
