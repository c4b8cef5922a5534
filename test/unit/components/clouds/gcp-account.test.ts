import * as gcp from "@pulumi/gcp";
import { createAccount } from "../../../../components/clouds/gcp/account";
import { answers, finished, startMocks } from "../../../support/mocks";
import { planOf } from "../../../support/stacks";

const email = "shiftyard-00@project.iam.gserviceaccount.com";

test.each([
  [[], false],
  [[{ email: "other@project.iam.gserviceaccount.com" }], false],
  [[{ email }], true],
])("a machine that the cloud shows with the accounts %j has the stack's: %s", async (serviceAccounts, isOn) => {
  await startMocks({ account: { email }, bastion: { instanceId: "1" } });
  answers.getInstance = () => ({ serviceAccounts });
  const account = createAccount(planOf(), "account", "00", () => ({}));
  const inputs = { machineType: "e2-small", bootDisk: {}, networkInterfaces: [], serviceAccount: { email } };
  expect(await finished(account.isOn(new gcp.compute.Instance("bastion", inputs)))).toBe(isOn);
});
