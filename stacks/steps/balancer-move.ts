// The steps that move a cluster from the bastion's HAProxy to the cloud's load balancer. They run again in every attempt.
// Afterwards they stay declared, since deleting them would be a change, and do nothing if they run for another reason.
import { setTimeout as sleep } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import type { DnsRecords, Network, RemoteStep } from "../../components";
import { awaitOutput } from "../../components/outputs";
import { Refusal } from "../../components/refusal";
import { namesLeadingTo } from "../../io/resolve";
import type { BalancerMove, Plan } from "../../model/plan";
import { movedNames } from "../../model/plan/balancer-move";
import { TTL_SECONDS } from "../../model/plan/dns";
import { moveAttemptOf } from "../attempts";
import type { Bastions, NetworkedCluster } from "../parts/types";
import { waitsUpTo, type Order } from "./limits";
import { serviceFiles } from "./service-files";

/** Beyond the time to live, for a zone's other servers to follow. */
const MARGIN_SECONDS = 30;
const LOOKUP_PAUSE_MS = 3000;
const STILL_SERVES = "The bastion still serves.";

/** Returns the last of the steps, if the cluster has any. */
export function moveBalancer(cluster: NetworkedCluster, bastions: Bastions, { after }: Order): RemoteStep | undefined {
  const { plan, held } = cluster;
  const { network, bastion } = bastions;
  const { move } = plan;
  if (!move) return undefined;
  const rerunOn = { attempt: moveAttemptOf(move) };

  const ready = bastion.run("balancer-ready", {
    work: { program: "await_balancer" },
    rerunOn,
    unhashedVars: { listeners: move.pending ? listenersOf(plan, network) : [] },
    after: [after, network.ready, network.balancer?.ready],
    ...waitsUpTo(plan.timeouts.step),
    advice: `${STILL_SERVES} See the health of the load balancer's members in the cloud's console, and run pulumi up.`,
  });
  const released = held && releaseRecords(cluster, move, ready);

  const zones = plan.services.dns
    ? bastion.run("balancer-records", {
        work: { playbook: "records" },
        rerunOn,
        unhashedFiles: serviceFiles(cluster, network, "bastion"),
        after: [ready, released],
        advice: `${STILL_SERVES} On it, see: journalctl -u named`,
      })
    : undefined;
  if (move.stage === "both") return zones ?? ready;

  const waitSeconds = TTL_SECONDS + MARGIN_SECONDS;
  return bastion.run("balancer-retire", {
    work: { program: "retire_haproxy" },
    rerunOn,
    unhashedVars: {
      pending: move.pending !== undefined,
      names: movedNames(plan, "all"),
      own_addresses: move.pending?.bastionAddresses ?? [],
      wait_seconds: waitSeconds,
    },
    after: [ready, zones, held && released?.then(() => confirmRecords(plan, held.dns))],
    ...waitsUpTo(plan.timeouts.step + waitSeconds),
    advice: "Point the name above at the cloud's load balancer. If shiftyard publishes it, run pulumi up --refresh.",
  });
}

/** From here on the edit cannot be taken back, so the state learns of it before any record changes. */
function releaseRecords(
  { held, store, identityId }: NetworkedCluster,
  { fixed }: BalancerMove,
  ready: RemoteStep,
): Promise<pulumi.Resource> {
  const noted = ready
    .required("The records move only once the cloud's load balancer has answered.")
    .then(async () => store.noteMove(await ready.outcome, identityId, fixed));
  held?.release(noted);
  return noted.then(() => ready);
}

/** Each port on each side of the load balancer. */
function listenersOf({ listeners }: Plan, { balancer }: Network): pulumi.Inputs[] {
  return listeners.flatMap(({ port, exposed, servedBy, probe }) => {
    const sides = exposed ? [balancer?.internal, balancer?.external] : [balancer?.internal];
    // The routers' own probe is on a port that the load balancer does not pass on.
    const path = servedBy === "routers" ? null : probe.path;
    return sides.map((side) => ({ host: side?.address, port, path }));
  });
}

/**
 * A provider may store the wanted record after an update that failed, and a user may have a hosts file. So the public
 * names count as moved only once this machine's resolver says so.
 */
export async function confirmRecords(plan: Plan, dns: DnsRecords): Promise<pulumi.Resource> {
  if (pulumi.runtime.isDryRun()) return dns;
  await Promise.all(dns.records.map(({ urn }) => awaitOutput(urn)));
  const end = Date.now() + Math.min(5 * TTL_SECONDS, plan.timeouts.step) * 1000;
  for (;;) {
    const [name] = await namesLeadingTo(plan.move?.pending?.bastionAddresses ?? [], movedNames(plan, "public"));
    if (!name) return dns;
    if (Date.now() > end) {
      const remedy = "Take it out of any hosts file, and run a plain pulumi up --refresh.";
      throw new Refusal(`${name} still leads to the bastion, which goes on serving. ${remedy}`);
    }
    await sleep(LOOKUP_PAUSE_MS);
  }
}
