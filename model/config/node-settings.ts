// The settings of the nodes' operating system. None has a default here, so that one which is set can be told from one that is not.
import * as z from "zod";
import { fixed } from "./fixed";
import * as is from "./values";

/** Unlike other lists it keeps repeats: each hugepages= belongs to the hugepagesz= before it. */
const kernelArguments = z
  .preprocess(
    (value) => (typeof value === "string" ? value.trim().split(/\s+/) : value),
    z
      .array(is.matching("argument", /^[\w.-]+(=[!#-~]*)?$/, "nosmt or audit=1, with no space or quote"))
      .max(50, "has more than 50 entries, which is the limit."),
  )
  .meta({ title: "list of argument" });

const tangServer = z.strictObject({
  url: is.folderUrl.describe("The Tang server's URL."),
  thumbprint: is
    .matching("thumbprint", /^([\w-]{27}|[\w-]{43})$/, "the line that tang-show-keys prints")
    .describe("What tang-show-keys prints on that server."),
});

export const nodeSettings = z.strictObject({
  timeServers: is
    .list(is.domain, 10)
    .optional()
    .describe("NTP servers, or `bastion`. Default: the public pool, but the bastion with `proxy.onBastion`."),
  kernelArguments: kernelArguments.optional().describe("Added to every node's kernel command line."),
  sysctls: z
    .record(z.string(), is.word)
    .optional()
    .meta({ title: "names and values", description: "Set at each boot, such as `vm.max_map_count: 262144`." }),
  kdump: is.flag.optional().describe("Keep a dump of a crashed kernel in /var/crash. Default: false."),
  fips: is.flag.optional().describe("FIPS mode, for the nodes and the bastion. Default: false.").apply(fixed("create")),
  luks: z
    .strictObject({
      tang: z
        .array(tangServer)
        .max(5, "has more than 5 servers, which is the limit.")
        .optional()
        .meta({ title: "list of url and thumbprint", description: "Servers that unlock the root disks." })
        .apply(fixed("install")),
      tpm: is.flag.optional().describe("Whether each machine's TPM unlocks its disk.").apply(fixed("install")),
      threshold: is
        .integer(1, 6)
        .optional()
        .describe("How many of those must answer. Default: 1.")
        .apply(fixed("install")),
    })
    .optional(),
  etcdDisk: z
    .strictObject({
      sizeGb: is.integer(10, 1024).describe("A volume of each master's own for /var/lib/etcd.").apply(fixed("install")),
      type: is.word
        .optional()
        .describe("The cloud's volume type. Default: an SSD on AWS and GCP.")
        .apply(fixed("install")),
    })
    .optional(),
});
