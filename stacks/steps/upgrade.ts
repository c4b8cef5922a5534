import type { RemoteStep } from "../../components";
import type { After } from "../../components/after";
import { routeOf } from "../../model/state/upgrade";
import { upgradeAttemptOf } from "../attempts";
import type { Cluster4 } from "../load/types";
import type { Bastions } from "../parts/types";
import { TRY_AGAIN, waitsUpTo, type Order } from "./limits";
import { runNodeStep } from "./node-step";

/** A cluster that runs what it was installed with has no such step. */
export function upgradeCluster(cluster: Cluster4, { bastion }: Bastions, { after }: Order): RemoteStep | undefined {
  const { plan, installed, operations, store, identityId } = cluster;
  const from = operations.last?.version;
  const to = plan.release.version;
  if (from === undefined || (from === to && to === installed?.version)) return undefined;

  const route = from === to ? null : routeOf(from, plan);
  const run = (step: string, before: After): RemoteStep =>
    runNodeStep(cluster, bastion, step, {
      work: { program: "upgrade" },
      vars: { version: to, follows: step === "upgrade" },
      unhashedVars: { route },
      rerunOn: { attempt: upgradeAttemptOf(operations) },
      after: before,
      ...waitsUpTo(plan.timeouts.upgrade),
      advice: `${TRY_AGAIN} An upgrade that has begun goes on by itself; on the bastion, see: sudo oc adm upgrade`,
    });

  // The request is a step of its own, so that the state learns of it even if the upgrade then stalls.
  const request = run("upgrade-request", after);
  const firstHop = route?.hops[0];
  if (firstHop) void request.outcome.then((outcome) => store.noteUpgrade(outcome, identityId, firstHop));
  return run("upgrade", [request]);
}
