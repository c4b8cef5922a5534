import * as pulumi from "@pulumi/pulumi";
import type { OffsiteBackups, RemoteStep } from "../../components";
import { BACKUP, clusterLabel, PATHS } from "../../model/names";
import { internalApiUrl } from "../../model/outputs";
import type { Cluster4 } from "../load/types";
import type { Bastions } from "../parts/types";
import { masterAddresses } from "./node-step";

const LACKS_ACCOUNT =
  "The bastion lacks the account that may upload, and gets it only when it is made. Raise rebuild.bastion.";

export function scheduleBackups(
  { plan, keys }: Cluster4,
  { network, bastion }: Bastions,
  offsite?: OffsiteBackups,
): RemoteStep {
  const { everyHours, keep } = plan.backup;
  const settings = {
    ...BACKUP,
    everyHours,
    keep,
    masters: masterAddresses(plan, network),
    cluster: clusterLabel(plan),
    apiServer: internalApiUrl(plan),
    kubeconfig: `${PATHS.install}/auth/kubeconfig`,
    done: PATHS.done,
  };
  const bucketAdvice = offsite ? "Check that the bastion, or its proxy, reaches the bucket. " : "";
  return bastion.run("backup", {
    work: { playbook: "backup" },
    vars: { backup_settings: settings, backup_offsite: offsite !== undefined },
    files: { key: keys.deploy.privateKey, ...(offsite && offsiteFiles(offsite, bastion)) },
    after: offsite?.ready,
    advice: `${bucketAdvice}On the bastion, see: systemctl status shiftyard-backup-etcd.timer`,
  });
}

function offsiteFiles(
  offsite: OffsiteBackups,
  { account, machine }: Bastions["bastion"],
): Record<string, pulumi.Output<string>> {
  const { destination, certificate, keyCommand } = offsite;
  const obstacle = account?.isOn(machine.resource).apply((isOn) => {
    if (isOn) return undefined;
    void pulumi.log.warn(`No backup reaches the bucket yet. ${LACKS_ACCOUNT}`, offsite);
    return LACKS_ACCOUNT;
  });
  const settings = { destination, keyCommand, obstacle, curlConfigs: PATHS.curlConfigs };
  return { "offsite.json": pulumi.jsonStringify(settings), "offsite.crt": certificate };
}
