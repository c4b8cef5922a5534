// The step that checks DNS, the registry's login and the other servers that a node needs, before any node boots.
import * as pulumi from "@pulumi/pulumi";
import type { NestedHost, RemoteStep } from "../../components";
import type { RunsSteps } from "../../components/host";
import { readLogins } from "../../model/config/credentials";
import { digest } from "../../model/digest";
import { LOAD_BALANCER } from "../../model/names";
import { GUEST } from "../../model/nested/plan";
import { entryOf, withoutBootstrap } from "../../model/plan";
import { firstBootChecks } from "../../model/plan/first-boot-checks";
import { RELEASE_REGISTRY } from "../../model/release";
import { loginFor } from "../../model/secrets";
import type { Cluster, NestedCluster } from "../load/types";
import type { Bastions, NetworkedCluster } from "../parts/types";
import { TRY_AGAIN, type Order } from "./limits";

interface ExpectedRecord {
  name: string;
  address: pulumi.Input<string>;
  reverse: boolean;
}

export function runClusterPreflight(
  cluster: NetworkedCluster,
  { network, bastion }: Bastions,
  { after }: Order,
): RemoteStep {
  // An alias has the addresses of the moment, so there is nothing to compare it with. A move checks its own records.
  const skipsBalancer = network.balancer?.internal.aliasZone !== undefined || cluster.plan.move !== undefined;
  const records = withoutBootstrap(cluster.plan)
    .records.filter(({ machine }) => !(skipsBalancer && machine === LOAD_BALANCER))
    .map(({ name, machine, reverse }) => ({ name, address: entryOf(network.addresses, machine), reverse }));
  // Records that are held wait for the machines, and those for this step.
  const earlier = after.filter((entry) => entry !== cluster.held?.dns);
  return runPreflight(cluster, bastion, records, { after: [earlier, network.balancer?.ready] });
}

export function runGuestPreflight(cluster: NestedCluster, host: NestedHost, order: Order): RemoteStep {
  const { nested, names } = cluster.plan;
  const hostnames = [...nested.hostnames, `*.${names.apps}`];
  const records = hostnames.map((name) => ({ name, address: GUEST.address, reverse: false }));
  return runPreflight(cluster, host, records, order);
}

function runPreflight(cluster: Cluster, host: RunsSteps, records: ExpectedRecord[], { after }: Order): RemoteStep {
  const { plan, secrets, known } = cluster;
  const { mirror } = plan;
  const existingMirror = mirror?.volumeGb ? undefined : mirror;
  const login = existingMirror
    ? loginFor(secrets.pullSecret, existingMirror.repository)
    : readLogins(secrets.pullSecret).auths[RELEASE_REGISTRY]?.auth;
  return host.run("preflight", {
    work: { playbook: "preflight" },
    vars: {
      preflight_records: records,
      preflight_domain: plan.names.domain,
      preflight_reverse_zones: plan.dns.reverse,
      preflight_registry: existingMirror?.registry ?? RELEASE_REGISTRY,
      preflight_site: firstBootChecks(plan),
    },
    unhashedVars: { preflight_installed: known.state?.installation !== undefined },
    files: {
      "registry-login": pulumi.secret(login ?? ""),
      // With this file the step runs again, and so tries a new proxy or trust bundle before the nodes get it.
      egress: pulumi.secret(digest([secrets.proxy, plan.noProxy, plan.trustBundle])),
    },
    after,
    advice: TRY_AGAIN,
  });
}
