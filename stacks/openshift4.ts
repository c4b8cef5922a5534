// OpenShift 4 and later on `platform: none`, in the order of Red Hat's guide to a user-provisioned install.
import { BalancerMembers, DataVolumes, DnsRecords, Network, NodeImage, NodePool } from "../components";
import type { Config } from "../model/config/schema";
import { machinesOf } from "../model/plan";
import { admit, atFrontAddress } from "./admit";
import { createBastions } from "./bastions";
import { configure } from "./configure-step";
import { MirrorSteps, pullingOf } from "./mirror-steps";
import { createNodes } from "./nodes";
import { outputsOf } from "./openshift4-outputs";
import { awaitInstall, installTools, readCredentials } from "./release-steps";
import { UpkeepSteps } from "./upkeep-steps";

export async function openshift4(config: Config): Promise<object> {
  const provisional = await admit(config);
  const network = new Network("network", provisional);
  const admitted = await atFrontAddress(config, provisional, network);
  const { cloud, plan, secrets, installed, keptUploads } = admitted;
  const dns = new DnsRecords("dns", { cloud, plan, secrets, network });
  const bastions = createBastions(admitted, network);
  const { bastion, nfs, registry, steps, serving, exported } = bastions;

  const pulling = pullingOf(admitted, registry);
  const [upkeep, mirror] = [new UpkeepSteps(admitted, network, bastion), new MirrorSteps(admitted, bastion, pulling)];
  const backups = upkeep.scheduleBackups();
  const upgraded = upkeep.upgrade([...serving, backups, ...exported, ...mirror.forUpgrade(serving)]);
  const tools = installTools(bastion, plan, [...bastions.fitForTools, ...upgraded]);
  const preflight = steps.preflight([...serving, tools.step, dns, ...(network.balancer?.ready ?? [])]);
  const provided = [preflight, ...mirror.forInstall([preflight])];
  const ignition = installed ? undefined : steps.makeIgnition(pulling, provided);
  const stop = admitted.upkeep.next.stopped ? upkeep.prepareStop([preflight, backups]) : undefined;

  const image = new NodeImage("image", { cloud, stream: tools.coreosStream, keptUploads });
  const dataVolumes = new DataVolumes("data", { cloud, plan, machines: machinesOf(plan, "master", "worker") });
  const shared = { cloud, plan, network, image, dataVolumes, after: [ignition ?? stop ?? preflight] };
  const first = { machines: machinesOf(plan, "bootstrap"), generation: plan.reinstall };
  const bootstrap = ignition && new NodePool("bootstrap", { ...shared, ...first, ignitionSha512: ignition.result });
  const { masters, machines, rolled } = createNodes(admitted, upkeep, shared);
  const all = { ...bastions.machines, ...bootstrap?.machines, ...machines };
  const members = network.balancer?.join ? [new BalancerMembers("members", { plan, network, machines: all })] : [];

  const bootstrapped = bootstrap && steps.awaitBootstrap([bootstrap, masters, ...members]);
  const retired = bootstrapped && steps.retireBootstrap([bootstrapped]);
  // A stopped cluster has none of the steps that need its API, and so runs them all when it starts.
  const nodes = stop ? [] : [upkeep.reconcileNodes(machines, [bootstrapped ?? preflight, ...rolled, ...members])];
  const rotated = stop ? [] : [upkeep.rotate(nodes)];
  const managed = stop ? [] : steps.runRmc(machines, nodes);
  const balanced = bastions.balance([...(retired ? [retired] : serving), ...nodes]);
  dataVolumes.attach(machines, managed);
  const storage = steps.provideStorage([...nodes, ...exported, preflight]);
  const complete = awaitInstall(bastion, plan, [...nodes, preflight, ...storage]);
  const configured = stop ? [] : [configure(bastion, admitted, [complete, ...rotated])];
  // The kubeconfig must come to trust a new certificate of the API.
  const apiCertificate = config.certificates.api?.chain;
  const credentials = apiCertificate
    ? readCredentials(bastion, plan, [complete, ...configured], { apiCertificate })
    : readCredentials(bastion, plan, [complete]);

  const finished = [
    credentials,
    ...bastions.access,
    ...serving,
    backups,
    tools.step,
    preflight,
    ...exported,
    ...storage,
  ];
  finished.push(...nodes, ...rotated, ...managed, ...balanced, ...configured);
  const built = { network, dns, nfs, registry, machines: all, retired, credentials, finished };
  return outputsOf(admitted, { ...built, bornAt: nodes[0]?.result });
}
