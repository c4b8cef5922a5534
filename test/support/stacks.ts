import { dump } from "js-yaml";
import sshpk from "sshpk";
import { checkStackFile } from "../../model/config/stack-file";
import { planCluster } from "../../model/plan";
import { errorsIn, warningsIn } from "../../model/problems";
import { planAndRender } from "../../model/render";
import { fixedAtCreate, fixedAtInstall } from "../../model/state/fixed";

export const MINIMAL = {
  cloud: "aws",
  name: "ocp",
  baseDomain: "example.com",
  version: "4.20.33",
  adminCidrs: ["198.51.100.0/24"],
  pullSecret: { secure: "v1:unreadable" },
};

export const V3 = { version: "3.11", pullSecret: undefined };

export const EXISTING = {
  aws: { publicSubnet: "subnet-0000000a", privateSubnets: ["subnet-0000000b", "subnet-0000000c"] },
  network: { machineCidr: "10.20.0.0/16" },
};

export function stackFile(settings = {}) {
  const entries = Object.entries({ ...MINIMAL, ...settings }).map(([key, value]) => [`shiftyard:${key}`, value]);
  return dump({ config: Object.fromEntries(entries) }, { skipInvalid: true });
}

export function configOf(settings = {}) {
  const { config, problems } = checkStackFile(stackFile(settings));
  if (!config) throw new Error(JSON.stringify(problems));
  return config;
}

export const planOf = (settings = {}) => planCluster(configOf(settings));

export const lines = (problems) => [...problems].map(({ path, message }) => `${path} ${message}`);
export const errorsOf = (settings) => lines(errorsIn(checkStackFile(stackFile(settings)).problems));
export const warningsOf = (settings) => lines(warningsIn(checkStackFile(stackFile(settings)).problems));

export function pullSecret(login, registry = "quay.io") {
  return JSON.stringify({ auths: { [registry]: { auth: btoa(login) } } });
}

export function newSshKey(comment = "someone") {
  const key = sshpk.generatePrivateKey("ecdsa");
  key.comment = comment;
  return { publicKey: key.toPublic().toString("ssh"), privateKey: key.toString("openssh") };
}

export function createdWith(settings = {}, zones = []) {
  const config = configOf(settings);
  return fixedAtCreate(config, planAndRender(config).plan, zones);
}

export function installedWith(settings = {}, manifests = {}) {
  const config = configOf(settings);
  return fixedAtInstall(config, planAndRender(config).plan, manifests);
}
