// Checks of the components' storage, and of the cloud provider that some of it needs.
import { profileOf } from "../clouds";
import { MASK } from "../config/values";
import { show, type Problem } from "../problems";
import type { Rule } from "../rules/rule";
import { REGISTRY_STORAGE, VOLUME_PREFIXES } from "./known-variables";
import { isOff, isOn, variableProblem, variablesOf, type Variables } from "./variables";

const KINDS = ["nfs", "object", "dynamic", "hostpath", "openstack", "glusterfs", "vsphere"];
const UNSUPPORTED = "openshift_enable_unsupported_configurations";
const OPENSTACK = "openshift_cloudprovider_openstack_";

/** Without all of these the playbooks write no openstack.conf, and no master starts. */
export function missingOpenStackLogin(isSet: (name: string) => boolean): string[] {
  const tenant = isSet(`${OPENSTACK}tenant_id`) ? "tenant_id" : "tenant_name";
  return ["auth_url", "username", "password", tenant].map((key) => OPENSTACK + key).filter((name) => !isSet(name));
}

const cloudProviderFits: Rule = {
  reads: ["cloud", "openshift3"],
  *check(config) {
    const variables = variablesOf(config);
    const { openshift_cloudprovider_kind: kind } = variables;
    if (!kind || kind === MASK) return;
    if (kind !== config.cloud) {
      yield variableProblem("openshift_cloudprovider_kind", `is ${show(kind)}, but cloud is ${config.cloud}.`);
    } else if (kind === "openstack" && variables[`${OPENSTACK}conf_file`] === undefined) {
      for (const name of missingOpenStackLogin((key) => variables[key] !== undefined)) {
        yield variableProblem(name, "is missing. OpenStack's cloud provider needs it, and no master starts without.");
      }
    }
  },
};

function* missing(variables: Variables, names: string[], reason: string): Iterable<Problem> {
  for (const name of names) {
    if ((variables[name] ?? null) === null) yield variableProblem(name, `is missing. ${reason}`);
  }
}

function* volumeProblems(prefix: string, variables: Variables): Iterable<Problem> {
  const name = `${prefix}kind`;
  const { [name]: kind, openshift_cloudprovider_kind: provider } = variables;
  if (!kind || kind === MASK) return;
  const isChecked = !isOn(variables[UNSUPPORTED]);
  if (kind === "nfs" && isChecked && /logging|metrics/.test(prefix)) {
    yield variableProblem(name, `is nfs, which the playbooks take here only with ${UNSUPPORTED}.`);
  }
  if (kind === "dynamic" && isChecked && provider === undefined && !isOff(variables.dynamic_volumes_check)) {
    const other = "openshift_master_dynamic_provisioning_enabled";
    const fix = `Set openshift_cloudprovider_kind, or for a provisioner of your own, ${other}.`;
    if (isOff(variables[other] ?? false)) yield variableProblem(name, `is dynamic, but nothing makes volumes. ${fix}`);
  }
  if (kind === "glusterfs" && isChecked && prefix === REGISTRY_STORAGE) {
    yield* missing(variables, [`${prefix}glusterfs_ips`], "shiftyard builds no GlusterFS, so name one that exists.");
  }
  if (isOff(variables[`${prefix}create_pv`])) return;
  if (typeof kind !== "string" || !KINDS.includes(kind)) {
    yield variableProblem(name, `is ${show(kind)}, but must be one of ${KINDS.join(", ")}.`);
  } else if (kind === "nfs") {
    yield* missing(variables, [`${prefix}host`], "The inventory has no group nfs, so name a server that exists.");
  } else if ((kind === "openstack" || kind === "vsphere") && provider !== kind && provider !== MASK) {
    yield variableProblem(name, `is ${kind}, whose volumes no node can attach without that cloud provider.`);
  }
}

function* bucketProblems(variables: Variables): Iterable<Problem> {
  const named = (...keys: string[]): string[] => keys.map((key) => REGISTRY_STORAGE + key);
  if (variables[`${REGISTRY_STORAGE}kind`] !== "object" || isOff(variables.openshift_hosted_manage_registry)) return;
  yield* missing(variables, named("provider"), "Storage of the kind object needs it.");
  if (variables[`${REGISTRY_STORAGE}provider`] !== "s3") return;
  yield* missing(variables, named("s3_bucket", "s3_region"), "A registry in S3 needs it.");
  if (variables[`${REGISTRY_STORAGE}s3_cloudfront_baseurl`] === undefined) return;
  yield* missing(variables, named("s3_cloudfront_keypairid", "s3_cloudfront_privatekeyfile"), "CloudFront needs it.");
}

const storageIsWhole: Rule = {
  reads: ["cloud", "openshift3", "nfs.enabled"],
  *check(config) {
    const variables: Variables = {
      openshift_cloudprovider_kind: profileOf(config).openshift3?.cloudProvider,
      [`${REGISTRY_STORAGE}host`]: config.nfs.enabled ? "bastion" : undefined,
      ...variablesOf(config),
    };
    for (const prefix of VOLUME_PREFIXES) yield* volumeProblems(prefix, variables);
    yield* bucketProblems(variables);
  },
};

export const storageRules: Rule[] = [cloudProviderFits, storageIsWhole];
