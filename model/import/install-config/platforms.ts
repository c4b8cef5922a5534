// The block `platform` of install-config.yaml, but for what it says about machines.
import { FILL_IN } from "../../config/values";
import type { Data } from "../../openshift3/data";
import type { Draft } from "../draft";
import { isMap, type Block } from "../source";
import { converted, each, onlyIf, providerKey, under, type Carried, type Mappings } from "../system";
import { NO_SETTING, OTHER_PLATFORMS, renamed } from "./shared";

const subnets: Carried = {
  to: "aws.privateSubnets, aws.publicSubnet",
  carry(draft, name) {
    const all = draft.list(name).map((subnet): Block => (isMap(subnet) ? subnet : { id: subnet }));
    const withRole = (role: string): Data[] =>
      all
        .filter(({ roles }) => [roles].flat().some((given) => isMap(given) && given.type === role))
        .map(({ id }) => id || FILL_IN);
    const ofNodes = withRole("ClusterNode");
    const [ofApi] = withRole("ControlPlaneExternalLB");

    draft.set("aws.privateSubnets", ofNodes.length > 0 ? ofNodes : all.map(({ id }) => id || FILL_IN));
    if (draft.text("publish") === "Internal") return undefined;
    if (ofApi) {
      draft.set("aws.publicSubnet", ofApi);
      return "The nodes get the subnets with the role ClusterNode, and the bastion the first of the public API.";
    }
    const hint = "Move a public subnet here from aws.privateSubnets, and remove the other public ones.";
    draft.need("aws.publicSubnet", hint);
    return "The file does not tell which of them are public.";
  },
};

const OWN_DNS = { why: "It decides whether dns.publicZone is set." };

const aws: Mappings = {
  ...under("platform.aws.", {
    region: providerKey("aws:region"),
    userTags: { to: "tags" },
    ...each("hostedZone hostedZoneRole", { why: "A stack makes its own private zone." }),
    userProvisionedDNS: OWN_DNS,
    lbType: { why: "The bastion balances, or with loadBalancer.cloud an NLB." },
    ...each(
      `propagateUserTags experimentalPropagateUserTags serviceEndpoints publicIpv4Pool bestEffortDeleteIgnition
      preserveBootstrapIgnition`,
      NO_SETTING,
    ),
  }),
  ...renamed("platform.aws.vpc.subnets", "platform.aws.subnets", subnets),
};

const existingNetwork: Carried = {
  to: "openstack.network",
  carry(draft, name) {
    const port = draft.raw(name);
    if (isMap(port) && isMap(port.network) && port.network.name) draft.set("openstack.network", port.network.name);
    else draft.need("openstack.network", "The name of the network that holds the machines' subnet.");
  },
};

/** The installer reads the block of PowerVC as one of OpenStack. */
function openstack(block: string): Mappings {
  return {
    ...under(block, {
      cloud: providerKey("openstack:cloud"),
      region: { why: "The region is that of the cloud's entry in clouds.yaml." },
      externalNetwork: { to: "openstack.externalNetwork" },
      externalDNS: { to: "network.resolvers" },
      clusterOSImage: onlyIf(
        (draft, name) => !draft.text(name).includes("://"),
        "coreosImage takes the name of an image, and no URL.",
        { to: "coreosImage" },
      ),
      ...each("apiFloatingIP ingressFloatingIP lbFloatingIP apiVIP apiVIPs ingressVIP ingressVIPs loadBalancer", {
        why: "The API and the applications are at the bastion's address, or at that of loadBalancer.",
      }),
      ...each("clusterOSImageProperties trunkSupport octaviaSupport", NO_SETTING),
    }),
    ...renamed(`${block}controlPlanePort`, `${block}machinesSubnet`, existingNetwork),
  };
}

function labelsOf(draft: Draft, name: string): Block {
  const labels = draft.blocks(name).map(({ key, value }): [string, Data] => {
    if (typeof key === "object" || key === undefined) return draft.refuse(name, "must give each label a key");
    return [String(key), value ?? ""];
  });
  return Object.fromEntries(labels);
}

const gcp: Mappings = under("platform.gcp.", {
  projectID: providerKey("gcp:project"),
  region: providerKey("gcp:region"),
  controlPlaneSubnet: { to: "gcp.subnet" },
  computeSubnet: { why: "All machines are in one subnet, that of the control plane." },
  network: { why: "The network follows from gcp.subnet." },
  networkProjectID: onlyIf((draft) => draft.get("gcp.subnet") !== undefined, "No existing subnet is named.", {
    to: "gcp.networkProject",
  }),
  userLabels: converted("tags", labelsOf),
  userProvisionedDNS: OWN_DNS,
  ...each("userTags serviceEndpoints", NO_SETTING),
});

export const platforms: Mappings = {
  ...aws,
  ...openstack("platform.openstack."),
  ...openstack("platform.powervc."),
  ...gcp,
  ...under(
    "platform.",
    each(OTHER_PLATFORMS, { why: "shiftyard builds on aws, openstack and gcp. Name one of them in cloud." }),
  ),
};
