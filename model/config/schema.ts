// Every setting of a stack file. The types, the checks of single values and docs/settings.md all come from here.
import * as z from "zod";
import { isAddress } from "../cidr";
import { awsSettings } from "../clouds/aws-settings";
import { isSupported, parseRelease } from "../release";
import { certificates, privateKey, proxyUrl, publicKey, pullSecret } from "./credentials";
import * as is from "./values";

export const MOST_WORKERS = 500;

const cloud = is.scalar("aws", (text): "aws" => {
  const name = text.toLowerCase();
  if (name === "aws") return name;
  const planned = name === "openstack" || name === "gcp";
  return is.reject(
    text,
    `${planned ? "this release builds on aws only" : "must be aws"}.${is.didYouMean(text, ["aws"])}`,
  );
});

const version = is.scalar("release", (text) => {
  const release = parseRelease(text.toLowerCase().replace(/^v/, ""));
  if (release && isSupported(release)) return release;
  if (release || /^v?3\./i.test(text)) return is.reject(text, "this release supports 4.14 and later, and 5.");
  return is.reject(text, "must be an exact release such as 4.20.33, or an OKD tag such as 4.21.0-okd-scos.9.");
});

const masterCount = is.scalar("1 or 3", (text) =>
  /^\+?[13](\.0+)?$/.test(text) ? Number(text) : is.reject(text, "etcd needs 1 or 3 members to keep a quorum."),
);

const noProxyEntry = is.scalar("domain, address or CIDR", (text) => {
  if (text === "*" || isAddress(text)) return text;
  if (text.includes("/")) return is.readCidr(text);
  const subdomains = /^\*?\./;
  return `${subdomains.test(text) ? "." : ""}${is.readDomain(text.replace(subdomains, ""))}`;
});

const downloadUrl = is.scalar("URL", (text) => {
  if (/^https?:\/\/[\w.:-]+(\/[\w.~%+/-]*)?$/.test(text)) return text.replace(/\/+$/, "");
  throw new is.Invalid("must be the http or https URL of a folder, with no login and no query.");
});

const machineShape = {
  size: is.word.optional().describe("The cloud's machine type for new machines. The cloud's guide lists the defaults."),
  diskGb: is.integer(100, 16384).prefault(120).describe("The root disk of new machines."),
};

export const schema = z.strictObject({
  cloud: cloud.describe("The cloud to build on. Fixed."),
  name: is.label.describe("The cluster's name, such as ocp. Its records lie under NAME.BASEDOMAIN. Fixed."),
  baseDomain: is.domain.describe("The domain above the cluster, such as example.com. Fixed."),
  version: version.describe("An exact OpenShift release such as 4.20.33, or an OKD tag such as 4.21.0-okd-scos.9."),
  adminCidrs: is
    .list(is.cidrOrAddress, 100)
    .describe("The networks that may reach SSH, the API and the applications. Include the one that runs Pulumi."),
  pullSecret: pullSecret.optional().describe("Red Hat's pull secret. OKD needs none."),
  architecture: is
    .oneOf(["x86_64", "arm64"], { amd64: "x86_64", "x86-64": "x86_64", aarch64: "arm64" })
    .prefault("x86_64")
    .describe("The processor of every machine. Fixed."),
  zones: is
    .list(is.word, 7)
    .optional()
    .describe(
      "The zones to spread over. The first holds the bastion and NFS. Default: the region's first three. Fixed.",
    ),
  tags: z
    .record(z.string(), is.scalar("text", String))
    .prefault({})
    .meta({ title: "names and values", description: "Put on every resource that takes tags." }),
  coreosImage: is.word
    .optional()
    .describe("The image of new nodes. Default: the one that the release's installer names."),
  downloadUrl: downloadUrl
    .optional()
    .describe("A folder with the release's two archives and sha256sum.txt. Default: Red Hat's or OKD's site."),
  trustBundle: certificates.optional().describe("More authorities for the bastion and the cluster to trust."),
  reinstall: is
    .integer(0, 1000)
    .prefault(0)
    .describe("Raise by one to make new Ignition files and rebuild the nodes. Refused once bootstrap has completed."),
  masters: z
    .strictObject({ count: masterCount.prefault(3).describe("The size of the control plane. Fixed."), ...machineShape })
    .prefault({}),
  workers: z
    .strictObject({
      count: is.integer(0, MOST_WORKERS).prefault(2).describe("With 0, the masters run the applications."),
      ...machineShape,
    })
    .prefault({}),
  bastion: z
    .strictObject({
      image: is.word.prefault("debian-12").describe("debian-12, or the ID of an image based on it. Used at creation."),
      size: machineShape.size,
      diskGb: is.integer(10, 16384).prefault(30).describe("The root disk. Used at creation."),
    })
    .prefault({}),
  nfs: z
    .strictObject({
      sizeGb: is.integer(1, 65536).prefault(300).describe("The data volume's size. It can grow, and never shrink."),
      type: is.word.optional().describe("The cloud's volume type. Fixed."),
      onDestroy: is
        .oneOf(["keep", "refuse", "delete"])
        .prefault("keep")
        .describe("What `pulumi destroy` does with the volume. A new value counts after the next `pulumi up`."),
      volumeId: is.word.optional().describe("An existing volume to adopt, such as one that a destroy kept."),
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
        .describe("Upstream DNS servers, for clouds where the bastion serves DNS. It does not on AWS."),
    })
    .prefault({}),
  dns: z
    .strictObject({
      publicZone: is.domain.optional().describe("An existing public zone that gets the `api` and `*.apps` records."),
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
    })
    .prefault({}),
  ssh: z
    .strictObject({
      authorizedKeys: is
        .list(publicKey, 100, /\r?\n/)
        .prefault([])
        .describe("Who may log in to the bastion. Nodes get the keys that are listed at the install."),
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
      install: is.duration.prefault("90m").describe("For the cluster's operators to settle."),
    })
    .prefault({}),
  aws: awsSettings.prefault({}),
});

export type Config = z.output<typeof schema>;

export function machineCidrOf({ network }: Pick<Config, "network">): string {
  return network.machineCidr ?? "10.0.0.0/22";
}
