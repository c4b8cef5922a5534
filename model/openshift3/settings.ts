import * as z from "zod";
import { fixed } from "../config/fixed";
import * as is from "../config/values";
import { data, verbatim, type Data } from "./data";

const block = z.record(z.string(), z.custom<Data>());

const registry = z.strictObject({
  host: is
    .matching("registry", /^[a-z0-9.-]+(:\d{1,5})?$/, "registry.redhat.io, with no https://")
    .describe("The registry's name."),
  user: verbatim.describe("The account."),
  password: verbatim.describe("Its password or token."),
});

export const openshift3Settings = z.strictObject({
  type: is
    .oneOf(["origin", "enterprise"], { okd: "origin", "openshift-enterprise": "enterprise" })
    .optional()
    .describe("The product. Default: origin, but enterprise with an exact `version` such as 3.11.784.")
    .apply(fixed("install", { partOf: "machines" })),
  image: is.word.prefault("centos-7").describe("An image of CentOS 7, or for enterprise of RHEL 7. Used at creation."),
  dockerGb: is.integer(15, 16384).prefault(64).describe("Each node's Docker volume. It can grow, and never shrink."),
  etcdGb: is.integer(2, 16384).prefault(10).describe("Each etcd member's volume. Likewise."),
  volumeType: is.word.optional().describe("The cloud's type for both, for new volumes."),
  sdn: is
    .oneOf(["subnet", "multitenant", "networkpolicy"], {
      "redhat/openshift-ovs-subnet": "subnet",
      "redhat/openshift-ovs-multitenant": "multitenant",
      "redhat/openshift-ovs-networkpolicy": "networkpolicy",
    })
    .prefault("subnet")
    .describe("The SDN plugin.")
    .apply(fixed("install", { partOf: "machines" })),
  serviceCatalog: is.flag.prefault(false).describe("Install the service catalog."),
  metrics: is.flag.prefault(false).describe("Install Hawkular's metrics."),
  logging: is.flag.prefault(false).describe("Install Elasticsearch, Fluentd and Kibana."),
  identityProviders: data("list of blocks", z.array(block))
    .optional()
    .describe("As `openshift_master_identity_providers`. Default: htpasswd, with the administrator `admin`."),
  users: z.record(z.string(), verbatim).prefault({}).meta({
    title: "names and hashes",
    description: "The users of the htpasswd provider, each with a hash from `htpasswd -nB`.",
  }),
  registries: z.array(registry).max(20, "has more than 20 entries, which is the limit.").prefault([]).meta({
    title: "list of host, user, password",
    description: "Registry logins for the nodes. Enterprise needs one for registry.redhat.io.",
  }),
  variables: data("names and values", block)
    .prefault({})
    .describe("More inventory variables. They win over shiftyard's defaults, and are never taken for templates."),
  centosUrl: is.folderUrl
    .prefault("https://vault.centos.org/7.9.2009")
    .describe("Origin: the folder with CentOS 7's os, updates and extras."),
  originUrl: is.folderUrl
    .optional()
    .describe("Origin: the repository of its packages. Default: paas/x86_64/openshift-origin311 in that folder."),
});

export type OpenShift3Settings = z.output<typeof openshift3Settings>;

export function openshift3Of({ openshift3 }: { openshift3?: OpenShift3Settings }): OpenShift3Settings {
  return openshift3 ?? openshift3Settings.parse({});
}

export const ONLY_FOR_3 = "is for version 3.11. Remove it.";
