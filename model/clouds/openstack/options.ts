import type { Role } from "../../plan/addresses";
import type { Config } from "../../config/schema";
import { POOL_OF } from "../../names";

type Given = Pick<Config, "openstack">;

export function hasSecurityGroups({ openstack }: Given): boolean {
  return openstack.securityGroups ?? !openstack.powervc;
}

export function antiAffinityOf({ openstack }: Given): "soft" | "strict" | "none" {
  return openstack.antiAffinity ?? (openstack.powervc ? "none" : "soft");
}

/** A load balancer has one if the bastion does. */
export function hasFloatingIp(given: Pick<Config, "openstack" | "private">, role: Role): boolean {
  const { floatingIps, externalNetwork } = given.openstack;
  const pools = floatingIps ?? (externalNetwork && !given.private ? ["bastion"] : []);
  return role !== "bootstrap" && pools.includes(POOL_OF[role]);
}

export function dhcpOf({ network, openstack }: Pick<Config, "network" | "openstack">): "cloud" | "bastion" {
  return network.dhcp ?? (openstack.powervc ? "bastion" : "cloud");
}

export function rmcImageOf({ openstack: { powervc, rmc = true, rmcImage } }: Given): string | undefined {
  return powervc && rmc ? (rmcImage ?? "quay.io/powercloud/rsct-ppc64le:latest") : undefined;
}
