// Settings of the nodes that cannot work, alone or together.
import { CLOUD_NAMES, profileOf } from "../clouds";
import { pathText } from "../config/paths";
import { problem, warning } from "../problems";
import type { Rule } from "./rule";

/** What OVN-Kubernetes adds to a packet. */
const OVERLAY_BYTES = 100;
/** The first release whose FIPS installer runs on RHEL 9. */
const FIRST_FIPS_MINOR = 16;

const diskCanBeUnlocked: Rule = {
  reads: ["nodes.luks", "nodes.etcdDisk", "cloud", "architecture", "coreosImage"],
  *check({ nodes: { luks, etcdDisk }, cloud, architecture, coreosImage }) {
    if (!luks) return;
    const { tang = [], tpm = false, threshold = 1 } = luks;
    const holders = tang.length + Number(tpm);
    if (holders === 0) {
      yield problem("nodes.luks", "has no key server, so nothing could unlock a disk. List Tang servers, or set tpm.");
    } else if (threshold > holders) {
      yield problem("nodes.luks.threshold", `is ${threshold}, but only ${holders} of Tang servers and TPM are set.`);
    }
    if (etcdDisk) yield problem("nodes.etcdDisk", "would keep etcd's secrets outside nodes.luks. Remove one of them.");
    const { tpmNeeds } = profileOf({ cloud });
    if (tpm && architecture === "ppc64le") {
      yield problem("nodes.luks.tpm", "is true, but CoreOS uses no TPM on ppc64le. Use a Tang server.");
    } else if (tpm && tpmNeeds && !coreosImage) {
      yield warning("nodes.luks.tpm", `needs ${tpmNeeds}. A node without a TPM does not boot.`);
    }
  },
};

const fipsIsWhole: Rule = {
  reads: ["nodes.fips", "version", "architecture", "bastion.image", "ssh.authorizedKeys"],
  *check({ nodes, version, architecture, bastion, ssh }) {
    if (!nodes.fips) return;
    if (version.product === "okd" || (version.major === 4 && version.minor < FIRST_FIPS_MINOR)) {
      yield problem("nodes.fips", `is true, which needs OpenShift 4.${FIRST_FIPS_MINOR} or later, and not OKD.`);
    }
    if (architecture === "arm64") yield problem("nodes.fips", "is true, but OpenShift has no FIPS mode on arm64.");
    if (bastion.image === "debian-12") {
      yield problem("bastion.image", "is debian-12, but the FIPS installer needs a host in FIPS mode. Use RHEL 9.");
    }
    for (const [index, key] of ssh.authorizedKeys.entries()) {
      if (/^\S*ed25519/.test(key)) {
        yield problem(`ssh.authorizedKeys[${index}]`, "is an Ed25519 key, which FIPS mode refuses. Use ECDSA or RSA.");
      }
    }
  },
};

const kernelTakesThem: Rule = {
  reads: ["nodes.sysctls", "nodes.kernelArguments", "nodes.timeServers"],
  *check({ nodes: { sysctls = {}, kernelArguments = [], timeServers } }) {
    for (const name of Object.keys(sysctls).filter((key) => !/^[a-z]\w*([./][\w*-]+)+$/.test(key))) {
      yield problem(pathText(["nodes", "sysctls", name]), "must have a name such as vm.max_map_count.");
    }
    if (kernelArguments.some((argument) => argument.startsWith("fips="))) {
      yield problem("nodes.kernelArguments", "has fips, which the installer must know of. Use nodes.fips.");
    }
    if (timeServers?.length === 0) yield problem("nodes.timeServers", "is empty. Name a server, or remove the key.");
  },
};

const podsFitThePackets: Rule = {
  reads: ["network.podMtu", "network.mtu", "cloud", ...CLOUD_NAMES],
  *check(config) {
    const { podMtu = 0 } = config.network;
    const mtu = profileOf(config).machineMtu(config) ?? Infinity;
    if (podMtu > mtu - OVERLAY_BYTES) {
      yield problem("network.podMtu", `is ${podMtu}, but the machines' ${mtu} leave room for ${mtu - OVERLAY_BYTES}.`);
    }
  },
};

export const nodeRules: Rule[] = [diskCanBeUnlocked, fipsIsWhole, kernelTakesThem, podsFitThePackets];
