// Every setting of a stack file. The types, the checks of single values and docs/settings.md all come from here.
import * as z from "zod";
import { LARGEST_SMALL_POOL } from "../plan/addresses";
import { isAddress } from "../cidr";
import { awsSettings } from "../clouds/aws/settings";
import { gcpSettings } from "../clouds/gcp/settings";
import { openstackSettings } from "../clouds/openstack/settings";
import { nestedSettings } from "../nested/settings";
import { openshift3Settings } from "../openshift3/settings";
import { isSupported, parseRelease } from "../release";
import { siteSettings } from "./node-settings";
import { upkeepSettings } from "./operations-settings";
import { certificates, password, privateKey, proxyUrl, publicKey, pullSecret } from "./credentials";
import { dnsSettings } from "./dns-settings";
import { ON_DESTROY, machineShape, namedPoolSettings, smallPool, workerSettings, zones } from "./machine-settings";
import * as is from "./values";

const CLOUDS = ["aws", "openstack", "gcp"] as const;

const cloud = is.scalar(CLOUDS.join(", "), (text) => {
  const name = text.toLowerCase();
  if (name === "powervc") return is.reject(text, "PowerVC is a kind of openstack. Use that, with openstack.powervc.");
  const expected = `must be one of ${CLOUDS.join(", ")}.${is.didYouMean(text, CLOUDS)}`;
  return CLOUDS.find((known) => known === name) ?? is.reject(text, expected);
});

const version = is.scalar("release", (text) => {
  const release = parseRelease(text.toLowerCase().replace(/^v/, ""));
  if (release && isSupported(release)) return release;
  if (release || /^v?3\./i.test(text)) return is.reject(text, "this release supports 4.14 and later, 5, and 3.11.");
  return is.reject(text, "must be an exact release such as 4.20.33, or an OKD tag such as 4.21.0-okd-scos.9.");
});

function readDomainOrSubdomains(text: string): string {
  const subdomains = /^\*?\./;
  return `${subdomains.test(text) ? "." : ""}${is.readDomain(text.replace(subdomains, ""))}`;
}

const domainOrSubdomains = is.scalar("domain", readDomainOrSubdomains);

const noProxyEntry = is.scalar("domain, address or CIDR", (text) => {
  if (text === "*" || isAddress(text)) return text;
  return text.includes("/") ? is.readCidr(text) : readDomainOrSubdomains(text);
});

export const schema = z.strictObject({
  cloud: cloud.describe("The cloud to build on. Fixed."),
  kind: is
    .oneOf(["cluster", "nested"])
    .prefault("cluster")
    .describe("A full cluster, or [one node inside one GCP machine](nested.md). Fixed."),
  name: is.label.describe("The cluster's name, such as ocp. Its records lie under NAME.BASEDOMAIN. Fixed."),
  baseDomain: is.domain.describe("The domain above the cluster, such as example.com, or nip.io or sslip.io. Fixed."),
  version: version.describe(
    "An exact OpenShift release such as 4.20.33, an OKD tag such as 4.21.0-okd-scos.9, or [3.11](openshift3.md).",
  ),
  adminCidrs: is
    .list(is.cidrOrAddress, 100)
    .describe(
      "The networks that may reach SSH and, but for `allow`, the API and the applications. Include the one that runs Pulumi.",
    ),
  pullSecret: pullSecret.optional().describe("Red Hat's pull secret. OKD needs none."),
  architecture: is
    .oneOf(["x86_64", "arm64", "ppc64le"], { amd64: "x86_64", "x86-64": "x86_64", aarch64: "arm64" })
    .prefault("x86_64")
    .describe("The processor of every machine. Fixed."),
  zones: zones.describe(
    "The zones to spread over. The first holds the bastion and NFS. On AWS and GCP they are fixed, and three by default.",
  ),
  tags: z
    .record(z.string(), is.scalar("text", String))
    .prefault({})
    .meta({ title: "names and values", description: "Put on every resource that takes tags." }),
  coreosImage: is.word
    .optional()
    .describe("The image of new nodes. Default: the one that the release's installer names."),
  downloadUrl: is.folderUrl
    .optional()
    .describe(
      "A folder with the release's two archives and sha256sum.txt, or for 3.11 with the playbooks' archive. Default: the makers' site.",
    ),
  trustBundle: certificates.optional().describe("More authorities for the bastion and the cluster to trust."),
  reinstall: is
    .integer(0, 1000)
    .prefault(0)
    .describe(
      "Raise by one to erase the nodes and install anew. A full cluster refuses it once bootstrap has completed.",
    ),
  masters: z
    .strictObject({
      count: is
        .integer(1, LARGEST_SMALL_POOL)
        .prefault(3)
        .describe("The size of the control plane: 1 or 3, and fixed. On 3.11 it can rise."),
      ...machineShape,
    })
    .prefault({}),
  etcd: smallPool(3, "3.11: machines for etcd alone. With 0, or without this block, etcd runs on the masters."),
  infra: smallPool(1, "3.11: nodes for the routers and the registry. With 0, or without this block, the masters."),
  workers: workerSettings.prefault({}),
  pools: z.record(z.string(), namedPoolSettings).prefault({}),
  ...upkeepSettings,
  ...siteSettings,
  bastion: z
    .strictObject({
      image: is.word
        .prefault("debian-12")
        .describe("An image of Debian 12, or of RHEL 9 or 10 or their kin. Used at creation."),
      count: is
        .integer(1, 2)
        .prefault(1)
        .describe("OpenStack: 2 adds a standby, which takes over by keepalived. Fixed."),
      size: machineShape.size,
      diskGb: is.integer(10, 16384).prefault(30).describe("The root disk. Used at creation."),
      zone: is.word.optional().describe("OpenStack: its zone. Default: the first of `zones`."),
      powerOff: is.flag.prefault(false).describe("3.11: power it off after each update, if it serves nothing."),
      subscription: z
        .strictObject({
          username: is.word.optional().describe("The Red Hat account that registers a RHEL bastion."),
          password: password.optional().describe("Its password."),
          organization: is.word.optional().describe("The organisation's ID. An activation key needs it."),
          activationKey: password.optional().describe("Takes the place of username and password."),
        })
        .optional(),
    })
    .prefault({}),
  nfs: z
    .strictObject({
      enabled: is.flag
        .prefault(true)
        .describe("false leaves out the volume, and so the storage of the registry and of claims. Fixed."),
      sizeGb: is.integer(1, 65536).prefault(300).describe("The data volume's size. It can grow, and never shrink."),
      type: is.word.optional().describe("The cloud's volume type, or PowerVC's storage template. Fixed."),
      onDestroy: is
        .oneOf(ON_DESTROY)
        .prefault("keep")
        .describe("What `pulumi destroy` does with the volume. A new value counts after the next `pulumi up`."),
      volumeId: is.word.optional().describe("An existing volume to adopt, such as one that a destroy kept."),
      rootSquash: is.flag
        .optional()
        .describe("Whether the export treats root as nobody. Default: true, unless the volume has files of root's."),
      server: is.domain.optional().describe("An existing NFS 4 server, in the place of the bastion's. At install."),
      path: is
        .matching("path", /^(\/(?!\.\.?(\/|$))[\w.@+-]+)*\/?$/, "/export/ocp")
        .optional()
        .describe("Its export, with the folders `registry` and `volumes`, which anyone may write. At install."),
      provisionerImage: is.containerImage
        .optional()
        .describe("A copy of nfs-subdir-external-provisioner, for nodes with no internet. At install."),
    })
    .prefault({}),
  network: z
    .strictObject({
      machineCidr: is.cidr
        .optional()
        .describe("The machines' network. Default: 10.0.0.0/22. With existing subnets it must cover them. Fixed."),
      podCidr: is.cidr.prefault("10.128.0.0/14").describe("The pods' network. Fixed."),
      hostPrefix: is.integer(16, 26).prefault(23).describe("Each node's share of the pods' network. Fixed."),
      serviceCidr: is.cidr.prefault("172.30.0.0/16").describe("The services' network. Fixed."),
      resolvers: is
        .list(is.address, 3)
        .prefault([])
        .describe("OpenStack: where the bastion's DNS server forwards to. Default: the resolvers of its first boot."),
      addresses: z.record(z.string(), is.address).prefault({}).meta({
        title: "machines and addresses",
        description:
          "OpenStack: fixed addresses in an existing network, such as `master-0: 10.1.0.20`. Used at creation.",
      }),
      dhcp: is
        .oneOf(["cloud", "bastion"])
        .optional()
        .describe("OpenStack: who gives the nodes their addresses. Default: the cloud, but the bastion on PowerVC."),
      mtu: is.integer(1380, 9216).optional().describe("OpenStack: the machines' MTU. Default: the network's own."),
      podMtu: is.integer(576, 9116).optional().describe("The pods' MTU. Default: the machines', less 100. At install."),
    })
    .prefault({}),
  dns: dnsSettings.prefault({}),
  loadBalancer: z
    .strictObject({
      enabled: is.flag
        .prefault(true)
        .describe("3.11: false points the names at the first master and the first router. Fixed."),
      cloud: is.flag
        .optional()
        .describe("true takes the cloud's own load balancer in the place of the bastion's. Fixed."),
      address: is.address.optional().describe("OpenStack: an existing load balancer, in the place of the bastion's."),
      sources: is
        .list(is.cidrOrAddress, 10)
        .prefault([])
        .describe("Where its connections to the nodes come from. Default: its address."),
    })
    .prefault({}),
  proxy: z
    .strictObject({
      http: proxyUrl(["http"]).optional().describe("The proxy for HTTP. Set it as a secret if it holds a password."),
      https: proxyUrl(["http", "https"]).optional().describe("The proxy for HTTPS, and so for images. Likewise."),
      noProxy: is
        .list(noProxyEntry, 200)
        .prefault([])
        .describe("More places to reach directly. The cluster's own names and networks are added for you."),
      onBastion: is.flag.optional().describe("Run Squid on the bastion, and close the nodes' own way out. Fixed."),
      allowedDomains: is
        .list(domainOrSubdomains, 200)
        .optional()
        .describe("All that this Squid lets through. `.example.com` covers a whole domain. Default: everything."),
    })
    .prefault({}),
  ssh: z
    .strictObject({
      authorizedKeys: is
        .list(publicKey, 100, /\r?\n/)
        .prefault([])
        .describe("Who may log in to the bastion and the nodes."),
      jumpHost: z
        .strictObject({
          host: is.domain.describe("The name or address of a host to reach the bastion through."),
          port: is.integer(1, 65535).prefault(22).describe("Its SSH port."),
          user: is.matching("user name", /^\w[\w.@-]{0,63}$/, "ec2-user").describe("The account on it."),
          hostKey: publicKey.describe("Its host key: a line of `ssh-keyscan HOST` without the first word."),
          privateKey: privateKey.optional().describe("The key for that account. Default: the SSH agent's keys."),
        })
        .optional(),
    })
    .prefault({}),
  timeouts: z
    .strictObject({
      ssh: is.duration.prefault("5m").describe("For a new bastion to answer."),
      step: is.duration.prefault("20m").describe("For each step that sets up the bastion or the cluster's storage."),
      bootstrap: is.duration.prefault("90m").describe("For the control plane to take over from the bootstrap node."),
      nodes: is.duration.prefault("45m").describe("For nodes to join, and for nodes to drain."),
      install: is.duration
        .prefault("90m")
        .describe("For the cluster's operators to settle. On 3.11, for each run of its playbooks."),
      upgrade: is.duration.prefault("6h").describe("For an upgrade, with the restart of every node."),
    })
    .prefault({}),
  aws: awsSettings.prefault({}),
  openstack: openstackSettings.prefault({}),
  gcp: gcpSettings.prefault({}),
  nested: nestedSettings.optional(),
  openshift3: openshift3Settings.optional(),
});

export type Config = z.output<typeof schema>;

export function machineCidrOf({ network }: Pick<Config, "network">): string {
  return network.machineCidr ?? "10.0.0.0/22";
}
