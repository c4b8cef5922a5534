import { POOL_OF, type Role } from "../../names";
import type { OpenStackConfig } from "./settings";

type Given = Pick<OpenStackConfig, "openstack">;

export function hasSecurityGroups({ openstack }: Given): boolean {
  return openstack.securityGroups ?? !openstack.powervc;
}

export function antiAffinityOf({ openstack }: Given): "soft" | "strict" | "none" {
  return openstack.antiAffinity ?? (openstack.powervc ? "none" : "soft");
}

/** A load balancer has one if the bastion does. */
export function hasFloatingIp(given: Pick<OpenStackConfig, "openstack" | "private">, role: Role): boolean {
  const { floatingIps, externalNetwork } = given.openstack;
  const pools = floatingIps ?? (externalNetwork && !given.private ? ["bastion"] : []);
  return role !== "bootstrap" && pools.includes(POOL_OF[role]);
}

export function dhcpOf({ network, openstack }: Pick<OpenStackConfig, "network" | "openstack">): "cloud" | "bastion" {
  return network.dhcp ?? (openstack.powervc ? "bastion" : "cloud");
}

export function rmcImageOf({ openstack: { powervc, rmc = true, rmcImage } }: Given): string | undefined {
  return powervc && rmc ? (rmcImage ?? "quay.io/powercloud/rsct-ppc64le:latest") : undefined;
}
