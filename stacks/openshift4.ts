// OpenShift 4 and later on `platform: none`, in the order of Red Hat's guide to a user-provisioned install.
import { Bastion, DnsRecords, Network, NfsVolume, NodePool, type NodePoolArgs } from "../components";
import type { Role } from "../model/addresses";
import type { Config } from "../model/config/schema";
import { machinesOf } from "../model/plan";
import { admit } from "./admit";
import { outputsOf } from "./openshift4-outputs";
import { InstallSteps } from "./openshift4-steps";

export async function openshift4(config: Config): Promise<object> {
  const admitted = await admit(config);
  const { cloud, plan, vetted, installed } = admitted;

  const network = new Network("network", { cloud, plan });
  const dns = new DnsRecords("dns", { cloud, plan, network });
  const bastion = new Bastion("bastion", { ...admitted, network });
  const nfs = new NfsVolume("nfs", { cloud, plan, bastion, vetted });
  const steps = new InstallSteps(admitted, network, bastion);

  const services = steps.serve();
  const tools = steps.installTools();
  const preflight = steps.preflight([services, tools.step, dns]);
  const ignition = installed ? undefined : steps.makeIgnition([preflight]);

  const image = plan.coreosImage ?? cloud.coreosImage(tools.coreosStream);
  const shared = { cloud, plan, network, image, generation: plan.reinstall, after: [ignition ?? preflight] };
  const pool = (name: string, role: Role, more?: Partial<NodePoolArgs>): NodePool =>
    new NodePool(name, { ...shared, machines: machinesOf(plan, role), ...more });
  const bootstrap = ignition && pool("bootstrap", "bootstrap", { ignitionSha512: ignition.result });
  const masters = pool("masters", "master");
  const workers = pool("workers", "worker");

  const bootstrapped = bootstrap && steps.awaitBootstrap([bootstrap, masters]);
  const retired = bootstrapped && steps.retireBootstrap([bootstrapped]);
  const nodes = steps.reconcileNodes([masters, workers], [bootstrapped ?? preflight]);
  const storage = steps.provideStorage([nodes, nfs.exported]);
  const credentials = steps.readCredentials([steps.awaitInstall([storage])]);

  const pools = [masters, workers, ...(bootstrap ? [bootstrap] : [])];
  const finished = [credentials, bastion.access, services, tools.step, preflight, nfs.exported, nodes, storage];
  return outputsOf(admitted, { network, bastion, nfs, pools, retired, credentials, finished });
}
