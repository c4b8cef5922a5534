// The settings for how the nodes reach images and the internet: through a proxy, or from a mirror.
import * as z from "zod";
import { isAddress, isCidr, networkOf } from "../cidr";
import { proxyUrl } from "./credentials";
import { fixed } from "./fixed";
import { isRepository } from "./repository";
import * as is from "./values";

function readDomainOrSubdomains(text: string): string {
  const subdomains = /^\*?\./;
  return `${subdomains.test(text) ? "." : ""}${is.readDomain(text.replace(subdomains, ""))}`;
}

function isIpv6(text: string): boolean {
  return z.ipv6().or(z.cidrv6()).safeParse(text).success;
}

const domainOrSubdomains = is.scalar("domain", readDomainOrSubdomains);

/** As the installer takes it: an address or a network may be IPv6, and a network may be named by any address in it. */
const noProxyEntry = is.scalar("domain, address or CIDR", (text) => {
  if (text === "*" || isAddress(text)) return text;
  if (isIpv6(text)) return text.toLowerCase();
  if (text.includes(":")) is.reject(text, "must be a domain, an address or a CIDR, with no scheme, port or brackets.");
  if (text.includes("/")) return isCidr(text) ? networkOf(text) : is.readCidr(text);
  return readDomainOrSubdomains(text);
});

const repository = is.scalar("repository", (text) => {
  const name = text.replace(/^(https|docker):\/\//, "").replace(/\/+$/, "");
  return isRepository(name) && name === name.toLowerCase()
    ? name
    : is.reject(text, "must look like registry.example.com:5000/ocp4/openshift4, with no tag.");
});

export const proxySettings = z
  .strictObject({
    http: proxyUrl(["http"]).optional().describe("The proxy for HTTP. Set it as a secret if it holds a password."),
    https: proxyUrl(["http", "https"]).optional().describe("The proxy for HTTPS, and so for images. Likewise."),
    noProxy: is
      .list(noProxyEntry, 200)
      .prefault([])
      .describe("More places to reach directly. The cluster's own names and networks are added for you."),
    onBastion: is.flag
      .optional()
      .describe("Run Squid on the bastion, and block the nodes' direct egress.")
      .apply(fixed("create")),
    allowedDomains: is
      .list(domainOrSubdomains, 200)
      .optional()
      .describe("All that this Squid lets through. `.example.com` covers a whole domain. Default: everything."),
  })
  .prefault({});

export const mirrorSettings = z
  .strictObject({
    onBastion: is.flag
      .optional()
      .describe("Run a registry on the bastion, and mirror the release into it.")
      .apply(fixed("create")),
    sizeGb: is.integer(30, 16384).optional().describe("Its volume. It can grow, and never shrink. Default: 100."),
    repository: repository.optional().describe("An existing mirror of the release's images.").apply(fixed("install")),
    releaseRepository: repository
      .optional()
      .describe("Where that has the release image itself. Default: the same repository.")
      .apply(fixed("install")),
  })
  .prefault({});
