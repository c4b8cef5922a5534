import { OffsiteBackups } from "../../components";
import type { Cluster4 } from "../load/types";
import type { Bastions } from "./types";

export function createOffsite({ scope, plan, offsite }: Cluster4, { bastion }: Bastions): OffsiteBackups | undefined {
  if (!offsite) return undefined;
  const args = { ...offsite, plan, account: bastion.account, transform: scope.transform.offsite };
  return new OffsiteBackups(scope.nameOf("offsite"), args, scope.opts);
}
