import { clusterNames, isWildcardService } from "../names";
import { problem, type Problem } from "../problems";
import type { Rule } from "./rule";

const publicZoneIsAbove: Rule = {
  reads: ["name", "baseDomain", "dns.publicZone"],
  *check({ name, baseDomain, dns: { publicZone } }) {
    const { domain } = clusterNames(name, baseDomain);
    if (publicZone !== undefined && !`.${domain}`.endsWith(`.${publicZone}`)) {
      yield problem("dns.publicZone", `is ${publicZone}, which cannot hold api.${domain}. Did you mean ${baseDomain}?`);
    }
  },
};

const wildcardServiceCanAnswer: Rule = {
  reads: ["name", "baseDomain", "dns"],
  *check({ name, baseDomain, dns }) {
    if (baseDomain === "xip.io") yield problem("baseDomain", "is xip.io, which has shut down. Use nip.io or sslip.io.");
    if (!isWildcardService(baseDomain)) return;
    if (/(^|-)\d+$/.test(name)) {
      yield problem("name", `is ${name}, whose last number ${baseDomain} would take for part of the address.`);
    }
    if (dns.publicZone || dns.rfc2136 || dns.servers.length > 0) {
      yield problem("dns", `is set, but nobody can put records under ${baseDomain}. Remove it, or change baseDomain.`);
    }
  },
};

function keyIsWhole(server: "rfc2136" | "privateRfc2136"): Rule {
  return {
    reads: [`dns.${server}`],
    *check({ dns: { [server]: given } }): Iterable<Problem> {
      if (given && (given.keyName === undefined) !== (given.keySecret === undefined)) {
        const path = `dns.${server}.${given.keyName === undefined ? "keyName" : "keySecret"}`;
        yield problem(path, "is missing. Give a key's name and secret, or neither for unsigned updates.");
      }
    },
  };
}

const existingServersStandAlone: Rule = {
  reads: ["dns", "network.resolvers"],
  *check({ dns, network }) {
    if (dns.servers.length > 0 && network.resolvers.length > 0) {
      yield problem("network.resolvers", "is for the bastion's DNS server, which dns.servers replaces. Remove it.");
    }
  },
};

export const dnsRules: Rule[] = [
  publicZoneIsAbove,
  wildcardServiceCanAnswer,
  keyIsWhole("rfc2136"),
  keyIsWhole("privateRfc2136"),
  existingServersStandAlone,
];
