import type { RemoteStep } from "../../components";
import { BACKUP } from "../../model/names";
import type { Cluster4 } from "../load/types";
import type { Bastions } from "../parts/types";
import { masterAddresses } from "./node-step";

export function scheduleBackups({ plan, keys }: Cluster4, { network, bastion }: Bastions): RemoteStep {
  return bastion.run("backup", {
    work: { playbook: "backup" },
    vars: { backup_settings: { ...plan.backup, ...BACKUP, masters: masterAddresses(plan, network) } },
    files: { key: keys.deploy.privateKey },
    advice: "On the bastion, see: systemctl status shiftyard-backup-etcd.timer",
  });
}
