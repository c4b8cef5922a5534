// Everything that can refuse an update of a nested stack. It runs to its end before the first cloud resource.
import * as pulumi from "@pulumi/pulumi";
import { openCloud, refuseAny, SshKeys } from "../components";
import { recordOnce } from "../components/record";
import { allAnsibleFiles } from "../components/step-files";
import { readUserFiles } from "../io/user-files";
import type { Config } from "../model/config/schema";
import { digest } from "../model/digest";
import { resourceName } from "../model/names";
import { ERASES_GUEST, guestChanges, guestSourceOf, type UserFiles } from "../model/nested/changes";
import { planNested, type NestedPlan } from "../model/nested/plan";
import { bastionOf } from "../model/plan";
import { secretsOf } from "../model/secrets";
import { changesSinceCreate, fixedAtCreate } from "../model/state/fixed";
import type { GuestSource } from "../model/state/schema";
import { workDigest } from "../model/state/work";
import type { Identified } from "./outputs";
import { reachBastion } from "./reach";
import type { StateStore } from "./state";

export interface AdmittedNested extends Identified {
  plan: NestedPlan;
  files: UserFiles;
  source: GuestSource;
  startCommand?: string;
}

export async function admitNested(config: Config, store: StateStore): Promise<AdmittedNested> {
  const [plan, secrets] = [planNested(config), secretsOf(config)];
  const { files, problems } = await readUserFiles(config, process.cwd());
  refuseAny(problems);
  const cloud = await openCloud(plan);
  const wanted = fixedAtCreate(config, plan, cloud.zones);
  const identity = await recordOnce("identity", wanted);
  const known = store.knownOf(identity.id);
  const made = known.state?.guest;
  const source = guestSourceOf(plan, files);
  refuseAny([...changesSinceCreate(identity.recorded, wanted), ...(made ? guestChanges(made, source) : [])]);
  if (made && source.reinstall > made.reinstall) {
    void pulumi.log.warn(`reinstall is ${source.reinstall}, so this update ${ERASES_GUEST}.`);
  }

  const host = bastionOf(plan);
  const startCommand = cloud.startCommand?.(resourceName(plan, host.name), host);
  const stack = { plan, secrets, keys: new SshKeys("ssh"), work: digest([workDigest(plan, secrets, allAnsibleFiles()), source]) };
  const remedy = `If its lifetime or the spot market has stopped it, run: ${startCommand}`;
  const upToDateId = await reachBastion(known.state?.bastion, stack, remedy);
  const identified = { store, known, identityId: identity.id ?? "", serial: identity.serial };
  return { ...stack, ...identified, cloud, files, source, startCommand, upToDateId };
}
