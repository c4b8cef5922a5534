import { addressAt, holds, sizeOf } from "../cidr";
import { CLOUD_NAMES, profileOf } from "../clouds";
import { machineCidrOf } from "../config/network-settings";
import { pathText } from "../config/paths";
import type { Config } from "../config/schema";
import { didYouMean } from "../config/values";
import { LOAD_BALANCER, machineName, NODE_POOLS, POOL_OF, STANDBY } from "../names";
import { workerNames } from "../plan/pools";
import { problem, warning } from "../problems";
import type { Rule } from "./rule";

export function machineNames(config: Config): string[] {
  const nodes = (["master", "etcd", "infra"] as const).flatMap((role) =>
    Array.from({ length: config[POOL_OF[role]]?.count ?? 0 }, (_, index) => machineName(role, index)),
  );
  const bastions = ["bastion", STANDBY].slice(0, config.bastion.count);
  return [...bastions, ...(config.version.major === 3 ? [] : ["bootstrap"]), ...nodes, ...workerNames(config)];
}

const fixedAddressesFit: Rule = {
  reads: [
    "network.addresses",
    "network.machineCidr",
    "version",
    "pools",
    ...NODE_POOLS,
    "loadBalancer",
    "bastion.count",
  ],
  *check(config) {
    const balancer = config.loadBalancer.cloud || config.bastion.count > 1 ? [LOAD_BALANCER] : [];
    const cidr = machineCidrOf(config);
    const names = [...machineNames(config), ...balancer];
    const owners = new Map([
      [config.loadBalancer.address, "the load balancer's"],
      [addressAt(cidr, 0), "the network's own"],
      [addressAt(cidr, sizeOf(cidr) - 1), "the broadcast address"],
    ]);
    for (const [machine, address] of Object.entries(config.network.addresses)) {
      const path = pathText(["network", "addresses", machine]);
      // An address may be set aside for a worker that comes later.
      if (
        !names.includes(machine) &&
        !["worker", ...Object.keys(config.pools)].includes(/^(.*)-(0|[1-9]\d*)$/.exec(machine)?.[1] ?? "")
      ) {
        yield problem(path, `is not a machine of this cluster.${didYouMean(machine, names)}`);
      } else if (config.network.machineCidr && !holds(cidr, address)) {
        yield problem(path, `is ${address}, which is outside network.machineCidr (${cidr}).`);
      } else if (owners.has(address)) {
        yield problem(path, `is ${address}, which is ${owners.get(address)}.`);
      }
      owners.set(address, `also ${machine}'s`);
    }
  },
};

const othersCanPrepare: Rule = {
  reads: [
    "network.addresses",
    "cloud",
    ...CLOUD_NAMES,
    "dns",
    "loadBalancer",
    "version",
    "pools",
    ...NODE_POOLS,
    "bastion.count",
  ],
  *check(config) {
    const { dns, loadBalancer, network } = config;
    if (!loadBalancer.address && loadBalancer.sources.length > 0) {
      yield problem("loadBalancer.address", "is missing, though loadBalancer.sources is set.");
    }
    const byHand = loadBalancer.address !== undefined || (dns.servers.length > 0 && !dns.rfc2136);
    const [unfixed] = machineNames(config).filter((name) => !(name in network.addresses));
    const { extraKeys, existingNetwork } = profileOf(config);
    const canBeFixed = extraKeys?.includes("network.addresses") && existingNetwork(config);
    if (byHand && canBeFixed && unfixed) {
      const why = "Your DNS server or load balancer must know every address before the install.";
      yield warning("network.addresses", `leaves ${unfixed} to the cloud. ${why}`);
    }
  },
};

const zonesAreNamed: Rule = {
  reads: ["zones", ...NODE_POOLS.map((pool) => `${pool}.zones` as const)],
  *check(config) {
    const ofPools = NODE_POOLS.map((pool) => [`${pool}.zones`, config[pool]?.zones] as const);
    for (const [path, list] of [["zones", config.zones] as const, ...ofPools]) {
      if (list?.length === 0) yield problem(path, "is empty. Name at least one zone, or remove the key.");
    }
  },
};

const subscriptionIsWhole: Rule = {
  reads: ["bastion.subscription", "bastion.image"],
  *check({ bastion: { subscription, image } }) {
    if (!subscription) return;
    const { username, password, organization, activationKey } = subscription;
    const whole = activationKey ? organization && !username && !password : username && password;
    if (!whole) {
      yield problem("bastion.subscription", "needs either username and password, or organization and activationKey.");
    }
    if (image === "debian-12") yield problem("bastion.subscription", "is for RHEL, but bastion.image is debian-12.");
  },
};

export const machineRules: Rule[] = [fixedAddressesFit, othersCanPrepare, zonesAreNamed, subscriptionIsWhole];
