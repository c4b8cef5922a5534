// OpenShift and OKD 3.11: machines of CentOS 7 or RHEL 7, installed by openshift-ansible from the bastion.
import * as pulumi from "@pulumi/pulumi";
import * as random from "@pulumi/random";
import { Bastion, DnsRecords, Network, NfsVolume, NodePool } from "../components";
import type { CloudMachine } from "../components/clouds/cloud";
import { awaitOutput } from "../components/outputs";
import type { Config } from "../model/config/schema";
import { NODE_POOLS, resourceName } from "../model/names";
import { deploymentOf } from "../model/openshift3/changes";
import { apiUrl, hostsEntries } from "../model/outputs";
import { bastionOf, entryOf, type Machine } from "../model/plan";
import { renderNodeCloudInit } from "../model/render/cloud-init";
import { generatesAdmin } from "../model/render/inventory";
import { fixedAtInstall } from "../model/state/fixed";
import { recoveryOf } from "../model/state/recovery";
import { createDataVolumes } from "./data-volumes";
import { finish } from "./finish";
import { admit3 } from "./openshift3-admit";
import { PlaybookSteps } from "./openshift3-steps";
import { commonOutputs } from "./outputs";
import type { StateStore } from "./state";

export async function openshift3(config: Config, store: StateStore): Promise<object> {
  const stack = await admit3(config, store);
  const { cloud, plan, secrets, keys, vetted, known, inventoryDigest } = stack;
  const { hosts, endpoints, powerOff } = plan.openshift3;

  const network = new Network("network", stack);
  const dns = new DnsRecords("dns", { cloud, plan, secrets, network });
  const nfs = vetted && new NfsVolume("nfs", { cloud, plan, vetted });
  const bastion = new Bastion("bastion", {
    ...stack,
    network,
    volumes: nfs ? [nfs.volume] : [],
    recovery: recoveryOf(known),
  });
  const exported = nfs ? [nfs.exportFrom(bastion)] : [];

  const nodeNames = Object.fromEntries(
    hosts.map(({ name, hostname }) => [name, entryOf(network.ports, name).privateName ?? hostname]),
  );
  const cloudConfig = ({ name }: Machine): pulumi.Output<string> =>
    pulumi
      .all([entryOf(nodeNames, name), keys.deploy.publicKey])
      .apply(([nodeName, key]) => renderNodeCloudInit(nodeName, [key, ...plan.ssh.authorizedKeys]));
  const volumes = createDataVolumes(stack, hosts);
  const dataVolumes = volumes.component;
  const shared = { cloud, plan, network, dataVolumes, cloudConfig, image: { id: cloud.nodeImage ?? "", ready: [] } };
  const machines: Record<string, CloudMachine> = {};
  for (const pool of NODE_POOLS) {
    const members = hosts.filter(({ group }) => group === pool);
    Object.assign(machines, new NodePool(pool, { ...shared, machines: members }).machines);
  }
  const attached = dataVolumes.attach(machines);

  const admin = generatesAdmin(secrets)
    ? new random.RandomPassword("admin", { length: 24, special: false })
    : undefined;
  const steps = new PlaybookSteps(stack, bastion, { network, machines, nodeNames, dataVolumes });
  const [services, tools] = [steps.serve(), steps.installTools()];
  const inventory = steps.writeInventory(admin?.bcryptHash);
  const preflight = steps.preflight([services, tools, inventory, dns]);
  const prepared = steps.prepareHosts([preflight, ...attached]);
  const isolated = steps.isolatePods([prepared]);
  const deployed = steps.install("deploy", [steps.install("prerequisites", [isolated]), ...exported]);
  const nodes = steps.reconcileNodes([deployed, prepared, isolated]);
  const credentials = steps.readCredentials([deployed]);

  if (powerOff) steps.powerOff([...bastion.host.steps]);

  const built = {
    network,
    machines: { bastion: bastion.machine, ...machines },
    steps: bastion.host.steps,
    credentials,
    stateVolume: bastion.stateVolume,
    nfsVolumeId: nfs?.id,
    dataVolumes: volumes,
  };
  const finished = await finish(stack, built, async () => ({
    state: { deployment: deploymentOf(plan, fixedAtInstall(config, plan)) },
    credentials: { inventoryDigest, files: { "done/machines": (await awaitOutput(nodes.result)) ?? "" } },
  }));
  const start = (id: string): string | undefined =>
    cloud.startCommand?.(resourceName(plan, "bastion"), bastionOf(plan), id);
  return {
    ...commonOutputs(stack, built, finished),
    masterUrl: apiUrl(plan),
    ...(admin && { adminPassword: admin.result }),
    hostsEntries: pulumi
      .all([endpoints.api, endpoints.apps].map((machine) => entryOf(network.publicAddresses, machine)))
      .apply(([api = "", apps]) => hostsEntries(plan, api, apps)),
    dnsRecords: dns.unpublished.map(({ name, address }) => ({ name, type: "A", address })),
    ...(powerOff && { startCommand: bastion.machine.id.apply(start) }),
  };
}
