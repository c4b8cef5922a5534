// The servers that each bastion runs.
import { STANDBY } from "../names";
import type { Plan } from "./types";

/** Returns the servers' names as the step `prepare` and the playbook `services` spell them. */
export function serversOn({ services, proxy, servesTime, balancer, mirror, release }: Plan, bastion: string): string[] {
  const isFirst = bastion !== STANDBY;
  const wanted = {
    ...services,
    ignition: isFirst && release.major > 3,
    squid: proxy,
    chrony: servesTime,
    keepalived: balancer?.kind === "keepalived",
    registry: isFirst && mirror?.volumeGb,
  };
  return Object.entries(wanted).flatMap(([server, isWanted]) => (isWanted ? server : []));
}
