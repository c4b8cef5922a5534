import * as gcp from "@pulumi/gcp";
import * as pulumi from "@pulumi/pulumi";
import type { Plan } from "../../../model/plan";
import type { ChildOptions } from "../../children";
import { unknownIfSkipped } from "../../outputs";
import type { CloudAccount } from "../storage";
import { ifFound } from "./if-found";
import { described } from "./tags";

/** A service account with no role. Its ID has room for 30 characters, and so not for the cluster's name. */
export function createAccount(
  plan: Plan,
  name: string,
  serial: pulumi.Input<string>,
  child: ChildOptions<"role">,
  purpose: string = "shiftyard",
): CloudAccount {
  const { name: displayName, description } = described(plan, name);
  const args = { accountId: pulumi.interpolate`${purpose}-${serial}`, displayName, description };
  const { email } = new gcp.serviceaccount.Account(name, args, child("role", { ignoreChanges: ["accountId"] }));
  return { id: email, principal: email, isOn: (machine) => runsAs(machine as gcp.compute.Instance, email) };
}

/** The cloud is asked, because Pulumi shows the ignored input in the place of an account that the machine lacks. */
function runsAs(machine: gcp.compute.Instance, email: pulumi.Output<string>): pulumi.Output<boolean> {
  const { project, zone, name, instanceId } = machine;
  const where = pulumi.output({ project, zone, name });
  return pulumi.all([where, email, unknownIfSkipped(instanceId)]).apply(async ([place, own]) => {
    const found = await ifFound(gcp.compute.getInstance(place, { parent: machine }));
    // One that is gone gets the account when it is made again.
    return found?.serviceAccounts.some((account) => account.email === own) ?? true;
  });
}

/** Asked without its project, Google answers that an account which does not exist may not be read. */
export function accountPathOf(email: string): string {
  return `projects/${/@([^.]+)\.iam\./.exec(email)?.[1] ?? "-"}/serviceAccounts/${email}`;
}
