// OpenShift 4 and later on `platform: none`, in the order of Red Hat's guide to a user-provisioned install.
import { BalancerMembers, DnsRecords, Network, NodeImage, NodePool } from "../components";
import type { Config } from "../model/config/schema";
import { machinesOf } from "../model/plan";
import { admit, atFrontAddress } from "./admit";
import { createBastions } from "./bastions";
import { configure } from "./configure-step";
import { createDataVolumes } from "./data-volumes";
import { finish } from "./finish";
import { isolatePods } from "./isolation-steps";
import { MirrorSteps, pullingOf } from "./mirror-steps";
import { createNodes } from "./nodes";
import { outputsOf } from "./openshift4-outputs";
import { clusterResults } from "./openshift4-state";
import { awaitInstall, installTools, readCredentials, rotate } from "./release-steps";
import type { StateStore } from "./state";
import { UpkeepSteps } from "./upkeep-steps";

export async function openshift4(config: Config, store: StateStore): Promise<object> {
  const provisional = await admit(config, store);
  const network = new Network("network", provisional);
  const admitted = await atFrontAddress(provisional, network);
  const { cloud, plan, secrets, installed, keptUploads } = admitted;
  const dns = new DnsRecords("dns", { cloud, plan, secrets, network });
  const bastions = createBastions(admitted, network);
  const { bastion, nfs, registry, steps, serving, exported } = bastions;

  const pulling = pullingOf(admitted, registry);
  const upkeep = new UpkeepSteps(admitted, network, bastion);
  const mirror = new MirrorSteps(admitted, bastion, pulling, registry);
  const backups = upkeep.scheduleBackups();
  const upgraded = upkeep.upgrade([...serving, backups, ...exported, ...mirror.forUpgrade(serving)]);
  const tools = installTools(bastion, plan, [...bastions.fitForTools, ...upgraded]);
  const preflight = steps.preflight([...serving, tools.step, dns, ...(network.balancer?.ready ?? [])]);
  const provided = [preflight, ...mirror.forInstall([preflight])];
  const ignition = installed ? undefined : steps.makeIgnition(pulling, provided);
  const stop = admitted.upkeep.next.stopped ? upkeep.prepareStop([preflight, backups]) : undefined;

  const image = new NodeImage("image", { cloud, stream: tools.coreosStream, keptUploads });
  const dataVolumes = createDataVolumes(admitted, machinesOf(plan, "master", "worker"));
  const isStopping = stop && !admitted.upkeep.last?.stopped;
  const ready = isStopping
    ? stop.required("The nodes were not readied for the stop.")
    : (ignition ?? stop ?? preflight);
  const shared = { cloud, plan, network, image, dataVolumes: dataVolumes.component, after: [ready, backups] };
  const first = { machines: machinesOf(plan, "bootstrap"), generation: plan.reinstall };
  const bootstrap = ignition && new NodePool("bootstrap", { ...shared, ...first, ignitionSha512: ignition.result });
  const { masters, machines, rolled } = createNodes(admitted, upkeep, shared);
  const all = { ...bastions.machines, ...bootstrap?.machines, ...machines };
  const members = network.balancer?.join ? [new BalancerMembers("members", { plan, network, machines: all })] : [];

  const bootstrapped = bootstrap && steps.awaitBootstrap([bootstrap, masters, ...members]);
  const retired = bootstrapped && steps.retireBootstrap([bootstrapped]);
  // A stopped cluster has none of the steps that need its API, and so runs them all when it starts.
  const nodes = stop ? [] : [upkeep.reconcileNodes(machines, [bootstrapped ?? preflight, ...rolled, ...members])];
  const rotated = stop ? [] : [rotate(bastion, admitted, nodes)];
  const managed = stop ? [] : steps.runRmc(machines, nodes);
  bastions.balance([...(retired ? [retired] : serving), ...nodes]);
  dataVolumes.component.attach(machines, managed);
  const storage = steps.provideStorage([...nodes, ...exported, preflight]);
  const complete = awaitInstall(bastion, plan, [...nodes, preflight, ...storage]);
  const configured = stop ? [] : [configure(bastion, admitted, pulling, [complete, ...rotated])];
  if (!stop) isolatePods(bastion, plan, network, [complete]);
  // The kubeconfig must come to trust a new certificate of the API.
  const apiCertificate = config.certificates.api?.chain;
  const credentials = apiCertificate
    ? readCredentials(bastion, plan, [complete, ...configured], { apiCertificate })
    : readCredentials(bastion, plan, [complete]);

  const built = {
    network,
    dns,
    registry,
    machines: all,
    goals: upkeep.goals,
    steps: bastions.hosts.flatMap((host) => host.steps),
    credentials,
    stateVolume: bastion.stateVolume,
    nfsVolumeId: nfs?.id,
    dataVolumes,
  };
  const finished = await finish(admitted, built, async () => ({
    state: await clusterResults(admitted, network, nodes[0]),
  }));
  return outputsOf(admitted, built, finished);
}
