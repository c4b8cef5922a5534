// The installer's install-config.yaml.
import { FILL_IN } from "../config/values";
import type { Draft } from "./draft";
import { antiAffinity, noProxy, publicKeys } from "./shared-mappings";
import { isMap, type Block, type Source, type Variable } from "./source";
import {
  converted,
  each,
  onlyIf,
  providerKey,
  switchFor,
  under,
  type Carried,
  type Mappings,
  type System,
} from "./system";

const CLOUDS = ["aws", "openstack", "gcp"];
const NO_SETTING = { why: "shiftyard has no setting for it." };
const ONE_NETWORK = "Only the first entry is carried: a cluster has one IPv4 network of each kind.";

const override: Carried = {
  to: "install.overrides",
  carry: (draft, name) => draft.override(name, draft.raw(name)),
};

const hasSubnets = (draft: Draft): boolean =>
  Boolean(draft.value("platform.aws.subnets") ?? draft.value("platform.aws.vpc.subnets"));

/** On AWS and GCP all pools share the zones. */
const sharedZones = onlyIf((draft) => !hasSubnets(draft), "Existing subnets bring their own zones.", {
  to: "zones",
  carry: (draft, name) =>
    draft.set("zones", [...new Set([...((draft.get("zones") ?? []) as string[]), ...draft.words(name)])]),
});

/** What a pool, or the default of all pools, may say about its machines on each cloud. */
function shapeOf(pools: string[]): Record<string, Mappings> {
  const setting = (key: string): Carried => ({
    to: pools.map((pool) => `${pool}.${key}`).join(", "),
    carry: (draft, name) => pools.forEach((pool) => draft.set(`${pool}.${key}`, draft.raw(name))),
  });
  const bootVolume: Carried = {
    to: `${setting("diskGb").to}, openstack.bootFromVolume`,
    carry(draft, name) {
      setting("diskGb").carry?.(draft, name);
      draft.set("openstack.bootFromVolume", true);
    },
  };
  return {
    aws: {
      type: setting("size"),
      zones: sharedZones,
      amiID: { to: "coreosImage" },
      "rootVolume.size": setting("diskGb"),
      "rootVolume.kmsKeyARN": { to: "aws.kmsKeyId" },
      ...each(
        "rootVolume.type rootVolume.iops iamRole iamProfile metadataService additionalSecurityGroupIDs",
        NO_SETTING,
      ),
    },
    openstack: {
      type: setting("size"),
      zones: setting("zones"),
      "rootVolume.size": bootVolume,
      ...each(
        "rootVolume.type rootVolume.types",
        converted("openstack.bootVolumeType", (draft, name) => draft.list(name)[0] ?? null),
      ),
      serverGroupPolicy: onlyIf(() => pools.includes("masters"), "Only the masters have a policy.", antiAffinity),
      ...each("rootVolume.zones additionalNetworkIDs additionalSecurityGroupIDs", NO_SETTING),
    },
    gcp: {
      type: setting("size"),
      zones: sharedZones,
      ...each("osDisk.diskSizeGB osDisk.DiskSizeGB", setting("diskGb")),
      "osDisk.encryptionKey": { why: "Give the key's full name in gcp.kmsKey." },
      ...each("osDisk.diskType osImage tags serviceAccount secureBoot", NO_SETTING),
    },
  };
}

function pool(key: string, pool: string): Mappings {
  const shapes = Object.entries(shapeOf([pool])).map(([cloud, mappings]) => under(`platform.${cloud}.`, mappings));
  return under(`${key}.`, {
    name: { why: "The pools' names are fixed." },
    replicas: {
      to: `${pool}.count`,
      carry(draft, name) {
        draft.set(`${pool}.count`, draft.text(name));
        return draft.text(name) === "0" ? "If you made the workers by hand, put their number here." : undefined;
      },
    },
    architecture: {
      to: "architecture",
      carry(draft, name) {
        const given = draft.text(name).replace("amd64", "x86_64");
        const differs = (draft.get("architecture") ?? given) !== given;
        return differs ? "All machines have the masters' processor." : draft.set("architecture", given);
      },
    },
    hyperthreading: {
      to: "install.overrides",
      carry: (draft, name) =>
        draft.text(name) === "Enabled" ? "That is the default." : draft.override(name, draft.text(name)),
    },
    ...(Object.assign({}, ...shapes) as Mappings),
  });
}

function firstNetwork(keys: Record<string, string>): Carried {
  return {
    to: Object.values(keys).join(", "),
    carry(draft, name): string | undefined {
      const [first = {}, second] = draft.blocks(name);
      for (const [key, value] of Object.entries(first)) {
        if (!Object.hasOwn(keys, key)) draft.refuse(name, `may have only the keys ${Object.keys(keys).join(" and ")}`);
        draft.set(keys[key] ?? "", value);
      }
      return second && ONE_NETWORK;
    },
  };
}

const subnets: Carried = {
  to: "aws.privateSubnets",
  carry(draft, name) {
    draft.set(
      "aws.privateSubnets",
      draft.list(name).map((subnet) => (isMap(subnet) ? (subnet.id ?? FILL_IN) : subnet)),
    );
    if (draft.text("publish") === "Internal") return undefined;
    draft.need(
      "aws.publicSubnet",
      "Move a public subnet here from aws.privateSubnets, and remove the other public ones.",
    );
    return "The file does not tell which of them are public.";
  },
};

/** The two repositories of a release become `mirror`, and every other mirror is passed on. */
const mirrors: Carried = {
  to: "mirror.repository, mirror.releaseRepository, install.overrides",
  carry(draft, name) {
    const all = draft.blocks(name);
    const find = (pattern: RegExp): Block | undefined =>
      all.find(({ source }) => typeof source === "string" && pattern.test(source));
    const content = find(/^quay\.io\/.*(-art-dev|(okd|scos)-content)$/);
    const release = content && find(/^quay\.io\/.*\/(ocp-release|scos-release|okd)$/);
    const [own, ofRelease] = [content, release].map((entry) => [entry?.mirrors ?? []].flat());
    if (own?.[0]) draft.set("mirror.repository", own[0]);
    if (ofRelease?.[0] && ofRelease[0] !== own?.[0]) draft.set("mirror.releaseRepository", ofRelease[0]);
    const others = all.filter((entry) => ![content, release].includes(entry) || [entry.mirrors].flat().length > 1);
    if (others.length > 0) draft.override("imageDigestSources", others);
  },
};

const defaultShapes = shapeOf(["masters", "workers"]);

const platforms: Mappings = {
  ...under("aws.", {
    region: providerKey("aws:region"),
    ...each("subnets vpc.subnets", subnets),
    userTags: { to: "tags" },
    amiID: { to: "coreosImage" },
    ...each("hostedZone hostedZoneRole", { why: "A stack makes its own private zone." }),
    lbType: { why: "The bastion balances, or with loadBalancer.cloud an NLB." },
    ...each("propagateUserTags serviceEndpoints publicIpv4Pool preserveBootstrapIgnition", NO_SETTING),
    ...under("defaultMachinePlatform.", defaultShapes.aws ?? {}),
  }),
  ...under("openstack.", {
    cloud: providerKey("openstack:cloud"),
    externalNetwork: { to: "openstack.externalNetwork" },
    externalDNS: { to: "network.resolvers" },
    clusterOSImage: onlyIf(
      (draft) => !draft.text("platform.openstack.clusterOSImage").includes("://"),
      "coreosImage takes the name of an image, and no URL.",
      { to: "coreosImage" },
    ),
    computeFlavor: defaultShapes.openstack?.type ?? NO_SETTING,
    ...each("machinesSubnet controlPlanePort", {
      to: "openstack.network",
      carry: (draft) => draft.need("openstack.network", "The name of the network that holds the machines' subnet."),
    }),
    ...each("apiFloatingIP ingressFloatingIP lbFloatingIP apiVIP apiVIPs ingressVIP ingressVIPs loadBalancer", {
      why: "The API and the applications are at the bastion's address, or at that of loadBalancer.",
    }),
    ...each("clusterOSImageProperties trunkSupport octaviaSupport", NO_SETTING),
    ...under("defaultMachinePlatform.", defaultShapes.openstack ?? {}),
  }),
  ...under("gcp.", {
    projectID: providerKey("gcp:project"),
    region: providerKey("gcp:region"),
    controlPlaneSubnet: { to: "gcp.subnet" },
    computeSubnet: { why: "All machines are in one subnet, that of the control plane." },
    network: { why: "The network follows from gcp.subnet." },
    networkProjectID: { to: "gcp.networkProject" },
    userLabels: converted("tags", (draft, name) =>
      Object.fromEntries(draft.blocks(name).map(({ key, value }) => [typeof key === "string" ? key : "", value ?? ""])),
    ),
    userTags: NO_SETTING,
    ...under("defaultMachinePlatform.", defaultShapes.gcp ?? {}),
  }),
  ...each("none external azure baremetal ibmcloud nutanix ovirt powervc powervs vsphere", {
    why: "shiftyard builds on aws, openstack and gcp. Name one of them in cloud.",
  }),
};

/** `compute` is a list, whose pool of workers is read like `controlPlane`. */
function withOnePool(variables: Variable[]): Omit<Source, "file"> {
  const skipped: Source["skipped"] = [];
  const single = variables.map((variable) => {
    const { name, value: pools } = variable;
    if (name !== "compute" || !Array.isArray(pools)) return variable;
    const workers = pools.find((one) => !isMap(one) || (one.name ?? "worker") === "worker");
    for (const [index, other] of pools.entries()) {
      const why = "Only the pool named worker is carried. Add others under pools.";
      if (other !== workers) skipped.push({ ...variable, name: `compute[${index}]`, why });
    }
    return { ...variable, value: workers ?? null };
  });
  return { variables: single, skipped };
}

export const installConfig: System = {
  title: "install-config.yaml",
  mappings: {
    ...each("apiVersion metadata.creationTimestamp", { why: "It describes the file, and not the cluster." }),
    "metadata.name": { to: "name" },
    baseDomain: { to: "baseDomain" },
    ...under("platform.", platforms),
    ...pool("controlPlane", "masters"),
    ...pool("compute", "workers"),
    ...under("networking.", {
      machineNetwork: firstNetwork({ cidr: "network.machineCidr" }),
      machineCIDR: { to: "network.machineCidr" },
      clusterNetwork: firstNetwork({ cidr: "network.podCidr", hostPrefix: "network.hostPrefix" }),
      serviceNetwork: {
        to: "network.serviceCidr",
        carry(draft, name) {
          draft.set("network.serviceCidr", draft.words(name)[0] ?? FILL_IN);
          return draft.words(name).length > 1 ? ONE_NETWORK : undefined;
        },
      },
      clusterNetworkMTU: { to: "network.podMtu" },
      networkType: onlyIf(
        (draft) => !["OVNKubernetes", "OpenShiftSDN"].includes(draft.text("networking.networkType")),
        "The network plugin is OVN-Kubernetes, which has replaced OpenShift SDN.",
        override,
      ),
      ovnKubernetesConfig: override,
    }),
    "proxy.httpProxy": { to: "proxy.http" },
    "proxy.httpsProxy": { to: "proxy.https" },
    "proxy.noProxy": noProxy,
    additionalTrustBundle: { to: "trustBundle" },
    ...each("imageDigestSources imageContentSources", mirrors),
    fips: switchFor("nodes.fips"),
    publish: {
      to: "private, dns.publicZone",
      carry(draft, name) {
        if (draft.text(name) === "Internal") return draft.set("private", true);
        if (draft.text(name) !== "External")
          return "A cluster is either private or not. allow can narrow who reaches it.";
        const hasZone = (draft.has("platform.aws") || draft.has("platform.gcp")) && draft.value("baseDomain");
        return hasZone ? draft.set("dns.publicZone", draft.text("baseDomain")) : "That is the default.";
      },
    },
    pullSecret: { to: "pullSecret", carry: (draft) => draft.secret("pullSecret") },
    sshKey: publicKeys,
    ...each(
      "additionalTrustBundlePolicy capabilities cpuPartitioningMode featureGates featureSet osImageStream",
      override,
    ),
    credentialsMode: { why: "The cluster is installed with platform none, and holds no credentials of the cloud." },
    bootstrapInPlace: { why: "A single node is installed through a bootstrap node too, or with kind nested." },
    ...each("operatorPublishingStrategy arbiter", NO_SETTING),
  },
  prepare: withOnePool,
  defaults(names) {
    const onCloud = names.some((name) => CLOUDS.includes(/^platform\.(\w+)/.exec(name)?.[1] ?? ""));
    const network = onCloud && !names.includes("networking.machineCIDR");
    return {
      "compute.replicas": "3",
      ...(onCloud && { publish: "External" }),
      ...(network && { "networking.machineNetwork": [{ cidr: "10.0.0.0/16" }] }),
    };
  },
  finish(draft) {
    const cloud = CLOUDS.find((name) => draft.has(`platform.${name}`));
    if (cloud) draft.set("cloud", cloud);
    if (cloud === "openstack" && !draft.get("openstack.network")) draft.need("openstack.externalNetwork");
    if (draft.get("nodes.fips")) draft.need("bastion.image", "An image of RHEL 9, which the FIPS installer needs.");
    if (!draft.get("pullSecret")) draft.secret("pullSecret", { hint: "OKD needs none: remove the key." });
    const difference =
      "The cluster is installed with platform none: it has no Machine API and no storage of the cloud.";
    return cloud ? [difference, "The bastion balances the load, unless loadBalancer.cloud is true."] : [];
  },
};
