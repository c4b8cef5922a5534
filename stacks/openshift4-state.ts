// What a cluster of OpenShift 4 adds to the state.
import * as pulumi from "@pulumi/pulumi";
import * as z from "zod";
import type { Network, RemoteStep } from "../components";
import { awaitOutput } from "../components/outputs";
import { entryOf } from "../model/plan";
import { installationOf } from "../model/state/installation";
import type { Results } from "../model/state/next";
import type { Installation, OperationsRecord } from "../model/state/schema";
import { reachedVersion } from "../model/state/upgrade";
import type { Admitted } from "./admit";

/** The result of the step `nodes`. */
const observed = z.object({ version: z.string().nullish(), certificatesIssuedAt: z.string().nullish() });

/** `nodes` is absent while the cluster is stopped. */
export async function clusterResults(
  admitted: Admitted,
  network: Network,
  nodes?: RemoteStep,
): Promise<Partial<Results>> {
  return {
    mirrorGb: admitted.plan.mirror?.volumeGb,
    installation: admitted.installed ?? (await newInstallation(admitted, network)),
    operations: await operationsOf(admitted, nodes),
  };
}

async function newInstallation({ plan, atInstall }: Admitted, network: Network): Promise<Installation> {
  const { addresses = {}, macs = {} } = (await awaitOutput(network.assigned)) ?? {};
  return {
    ...installationOf(plan, atInstall),
    bootstrapAddress: entryOf(addresses, "bootstrap"),
    bootstrapMac: macs.bootstrap,
    clusterAddress: (await awaitOutput(network.clusterAddress)) ?? "",
  };
}

async function operationsOf({ plan, upkeep: { last, next } }: Admitted, nodes?: RemoteStep): Promise<OperationsRecord> {
  // A stopped cluster gets new certificates only when it starts.
  if (!nodes) return { ...next, servedChains: last?.servedChains ?? {} };
  const seen = observed.parse(JSON.parse((await awaitOutput(nodes.result)) ?? ""));
  const operations = {
    ...next,
    certificatesIssuedAt: next.certificatesIssuedAt ?? seen.certificatesIssuedAt ?? undefined,
  };
  const version = reachedVersion(plan.release, seen.version ?? undefined);
  if (version === next.version) return operations;
  void pulumi.log.warn(`version is ${next.version}, but the cluster runs ${version}. The next update upgrades it.`);
  const earlierVersions = next.earlierVersions.filter((earlier) => earlier !== version);
  return { ...operations, version, earlierVersions, releaseImage: undefined };
}
