// The settings of a production site. None has a default here, so that one which is set can be told from one that is not.
import * as z from "zod";
import { certificates, password } from "./credentials";
import * as is from "./values";
import { certificateKey, htpasswd } from "./access-credentials";
import { overrides } from "./overrides";

const allowList = is.list(is.cidrOrAddress, 100).optional();

const repository = is.scalar("repository", (text) => {
  const name = text.replace(/^(https|docker):\/\//, "").replace(/\/+$/, "");
  const shape = RegExp(String.raw`^(?=.{1,200}$)${is.REGISTRY}(/[a-z0-9]+([._-]+[a-z0-9]+)*)+$`);
  return shape.test(name) && URL.canParse(`https://${name}`)
    ? name
    : is.reject(text, "must look like registry.example.com:5000/ocp4/openshift4, with no tag.");
});

const issuer = is.scalar("URL", (text) =>
  /^https:\/\/[\w.-]+(:\d{1,5})?(\/[\w.~%+/-]*)?$/.test(text) && URL.canParse(text)
    ? text
    : is.reject(text, "must look like https://sso.example.com/realms/ocp."),
);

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

const nodes = z.strictObject({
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
  fips: is.flag.optional().describe("FIPS mode, for the nodes and the bastion. Default: false. Fixed."),
  luks: z
    .strictObject({
      tang: z
        .array(tangServer)
        .max(5, "has more than 5 servers, which is the limit.")
        .optional()
        .meta({ title: "list of url and thumbprint", description: "Servers that unlock the root disks. At install." }),
      tpm: is.flag.optional().describe("Whether each machine's TPM unlocks its disk. At install."),
      threshold: is.integer(1, 6).optional().describe("How many of those must answer. Default: 1. At install."),
    })
    .optional(),
  etcdDisk: z
    .strictObject({
      sizeGb: is.integer(10, 1024).describe("A volume of each master's own for /var/lib/etcd. At install."),
      type: is.word.optional().describe("The cloud's volume type. Default: an SSD on AWS and GCP. At install."),
    })
    .optional(),
});

const providerName = is.matching("name", /^[A-Za-z0-9][\w .-]{0,62}$/, "company-sso");
const claims = is.list(is.word, 10).optional();

const login = z.strictObject({
  htpasswd: htpasswd.optional().describe("The content of an htpasswd file, whose users can then log in."),
  oidc: z
    .strictObject({
      issuer: issuer.describe("An OpenID Connect provider, as its tokens name it."),
      clientId: is.word.describe("The client that it has for this cluster."),
      clientSecret: password.describe("That client's secret."),
      name: providerName.optional().describe("Its name on the login page, and in each identity. Default: oidc."),
      authority: certificates.optional().describe("The authority of its certificate, if that is a private one."),
      scopes: claims.describe("To ask for beside openid. Default: email and profile."),
      usernameClaims: claims.describe("The first with a value names the user. Default: preferred_username, email."),
      groupClaims: claims.describe("Those that list the user's groups."),
    })
    .optional(),
  admins: is.list(is.word, 100, /[,\n]/).optional().describe("The users who are cluster administrators."),
});

type KeyPair = z.ZodOptional<z.ZodObject<{ chain: is.Value<string>; key: is.Value<string> }, z.core.$strict>>;

function keyPair(name: string): KeyPair {
  return z
    .strictObject({
      chain: certificates.describe(`A certificate for \`${name}\`, followed by its intermediate authorities.`),
      key: certificateKey.describe("Its private key."),
    })
    .optional();
}

export const siteSettings = {
  private: is.flag.optional().describe("true gives nothing a public address. It needs a route from Pulumi. Fixed."),
  allow: z
    .strictObject({
      api: allowList.describe("The networks that may reach the API. Default: `adminCidrs`."),
      apps: allowList.describe("The networks that may reach the applications and the console. Default: `adminCidrs`."),
    })
    .prefault({}),
  mirror: z
    .strictObject({
      onBastion: is.flag.optional().describe("Run a registry on the bastion, and mirror the release into it. Fixed."),
      sizeGb: is.integer(30, 16384).optional().describe("Its volume. It can grow, and never shrink. Default: 100."),
      repository: repository.optional().describe("An existing mirror of the release's images. At install."),
      releaseRepository: repository
        .optional()
        .describe("Where that has the release image itself. Default: the same repository. At install."),
    })
    .prefault({}),
  nodes: nodes.prefault({}),
  install: z
    .strictObject({
      manifests: is
        .list(is.word, 100, /\r?\n/)
        .optional()
        .describe("Files, or folders of files, with more objects to install. At install."),
      overrides: overrides.optional().describe("Merged into install-config.yaml. At install."),
    })
    .prefault({}),
  login: login.prefault({}),
  certificates: z.strictObject({ api: keyPair("api"), ingress: keyPair("*.apps") }).prefault({}),
};
