// The servers that each bastion runs.
import { STANDBY } from "../names";
import type { Plan } from ".";

/** By the names that the step `prepare` and the playbook `services` know them by. */
export function serversOn({ services, site, release }: Plan, bastion: string): string[] {
  const isFirst = bastion !== STANDBY;
  const wanted = {
    ...services,
    ignition: isFirst && release.major > 3,
    squid: site.squid,
    chrony: site.servesTime,
    keepalived: site.balancer?.kind === "keepalived",
    registry: isFirst && site.mirror?.volumeGb,
  };
  return Object.entries(wanted).flatMap(([server, isWanted]) => (isWanted ? server : []));
}
