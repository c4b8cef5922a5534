// 3scale-ops/tf-openshift-3.11: OpenShift Enterprise 3.11 on AWS.
import { FILL_IN } from "../config/values";
import { RED_HAT } from "../openshift3/release";
import { setClusterDomain } from "./domain";
import { addRegistry, identityProviders, needRegistry, NO_HTPASSWD, takesUsers } from "./logins";
import { isMap, type Block } from "./source";
import { each, onlyIf, providerKey, type Carried, type System } from "./system";

const AUTH = "The part after the colon, once the value is decoded from base64.";

/** The module put its own values over these. */
const MODULES_TAGS = ["Name", "DNS", "KubernetesCluster"];

const tags: Carried = {
  to: "tags",
  carry(draft, name) {
    const given = draft.raw(name);
    if (!isMap(given)) return draft.set("tags", given);
    const kept = Object.entries(given).filter(([key, value]) => !MODULES_TAGS.includes(key) && value !== null);
    // The variable is a map of strings, into which Terraform turns numbers and booleans.
    const texts = kept.map(([key, value]) => [key, typeof value === "object" ? value : String(value)]);
    if (texts.length > 0) draft.set("tags", Object.fromEntries(texts) as Block);
    const lost = MODULES_TAGS.filter((key) => key in given);
    return lost.length > 0 ? `The module's own values won for ${lost.join(" and ")}.` : undefined;
  },
};

export const tfOpenshift: System = {
  title: "tf-openshift-3.11",
  mappings: {
    dns_name: {
      to: "name, baseDomain, dns.publicZone",
      carry(draft, name) {
        setClusterDomain(draft, draft.text(name));
        draft.set("dns.publicZone", draft.text(name));
      },
    },
    name: {
      to: "name",
      carry(draft, name) {
        const isOpen = draft.get("name") === FILL_IN && draft.text("dns_name") !== FILL_IN;
        const [label] = draft.text("dns_name").split(".");
        if (isOpen || !label || label === draft.text(name)) return draft.set("name", draft.text(name));
        return "The first label of dns_name is the name here, so that the DNS names stay.";
      },
    },
    dns_zone: { why: "The zone is found by its name, dns.publicZone." },
    tags,
    ...each("attributes private_subnet_ids", { why: "The module never used it." }),
    vpc_id: { why: "The VPC follows from the subnets." },
    public_subnet_ids: {
      to: "aws.privateSubnets, aws.publicSubnet",
      remark: "With aws.publicNodes, the nodes' subnets are public ones.",
      carry(draft, name) {
        draft.set("aws.privateSubnets", draft.words(name));
        draft.set("aws.publicSubnet", draft.words(name)[0] ?? FILL_IN);
      },
    },
    masters_count: { to: "masters.count" },
    workers_count: { to: "workers.count" },
    openshift_key_pair: { why: "A stack makes its own key. Put your public key into ssh.authorizedKeys." },
    ...each("oreg_auth_user oreg_auth_password", {
      to: "openshift3.registries",
      carry: (draft) => addRegistry(draft, RED_HAT, draft.text("oreg_auth_user") || FILL_IN),
    }),
    redhat_registry_auth: onlyIf(
      (draft) => !draft.get("openshift3.registries"),
      "oreg_auth_user and oreg_auth_password give the login for this registry.",
      { to: "openshift3.registries", carry: (draft) => addRegistry(draft, RED_HAT, FILL_IN, AUTH) },
    ),
    quay_registry_auth: { to: "openshift3.registries", carry: (draft) => addRegistry(draft, "quay.io", FILL_IN, AUTH) },
    identity_providers: identityProviders,
    admin_password: onlyIf(takesUsers, NO_HTPASSWD, {
      to: "openshift3.users.admin",
      carry: (draft) => draft.secret("openshift3.users.admin", { hint: "The hash, as before." }),
    }),
    terminate_ansible_configserver: {
      to: "bastion.powerOff",
      remark: "The bastion is stopped and never terminated, as it holds the inventory.",
      carry: (draft) => draft.set("bastion.powerOff", true),
    },
    "provider.aws.region": providerKey("aws:region"),
  },
  defaults: () => ({ masters_count: "1", workers_count: "3", terminate_ansible_configserver: true }),
  finish(draft) {
    const builtIn = {
      cloud: "aws",
      version: "3.11",
      "masters.size": "t3.2xlarge",
      "workers.size": "t3.xlarge",
      "bastion.size": "m5a.large",
      "bastion.diskGb": 48,
      "aws.publicNodes": true,
      "loadBalancer.enabled": false,
      "nfs.enabled": false,
      "openshift3.type": "enterprise",
      "openshift3.sdn": "multitenant",
      "openshift3.dockerGb": 64,
      "openshift3.serviceCatalog": true,
    };
    for (const [setting, value] of Object.entries(builtIn)) draft.set(setting, value);
    draft.need("openshift3.image", "The AMI of RHEL 7, which enterprise needs.");
    if (draft.get("aws.privateSubnets")) draft.need("network.machineCidr", "The VPC's network.");
    needRegistry(draft, RED_HAT);
    const readsHtpasswd = Array.isArray(draft.get("openshift3.identityProviders")) && takesUsers(draft);
    if (readsHtpasswd && !draft.get("openshift3.users")) {
      draft.secret("openshift3.users.admin", {
        hint: "A hash from htpasswd -nB, since that provider has no user yet.",
      });
    }
    return [
      "The machines are t3 in the place of t2, with the same processors and memory: a t2 cannot find a volume by its ID.",
      "The nodes' root disks have 120 GB in the place of 48.",
      "Only adminCidrs reach the API and the applications, which were open to the world.",
      ...(draft.providers["aws:region"] ? [] : ["Name the region with: pulumi config set aws:region REGION"]),
    ];
  },
};
