import { absent } from "../clouds/limits";
import { problem } from "../problems";
import type { Rule, SettingPath } from "./rule";
import { accessRules } from "./access";
import { nodeRules } from "./nodes";
import { reachRules } from "./ingress";
import { wayOutRules } from "./egress";

export const siteRules: Rule[] = [...reachRules, ...wayOutRules, ...nodeRules, ...accessRules];

const PATHS: SettingPath[] = [
  ...(["private", "allow", "mirror", "nodes", "install", "login", "certificates", "network.podMtu"] as const),
  ...(["loadBalancer.cloud", "proxy.onBastion", "proxy.allowedDomains", "aws.balancerSubnets"] as const),
  ...(["nfs.server", "nfs.path", "nfs.provisionerImage", "gcp.proxyCidr"] as const),
];

/** For the kinds of stack that have none of this. */
export function withoutSite(kind: string): Rule[] {
  const message = `does not apply to ${kind}. Remove it.`;
  const oneBastion: Rule = {
    reads: ["bastion.count"],
    check: ({ bastion }) => (bastion.count > 1 ? [problem("bastion.count", message)] : []),
  };
  return [oneBastion, ...PATHS.map((path) => absent(path, message))];
}
