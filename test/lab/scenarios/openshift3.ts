import { oc, onBastion, onMachine } from "../support/machines";

/** A secret must not show with this in it, however the rest is escaped. */
export const CANARY = "CanaryOfThreeEleven";

export const password = (name) =>
  ` ${name} it's "${CANARY}" $HOME #1 100% \`id\` \\n {{ 6 * 7 }} {% raw %} é\n${CANARY}: x `;

/** What the playbooks have put on a machine. */
export const received = async (name) => JSON.parse(await onMachine(name, "cat /etc/origin/received.json"));

/** The first play of each run of a stand-in playbook, in order. */
export async function plays() {
  const log = await onBastion("cat /var/log/shiftyard/openshift-ansible.log");
  return [...log.matchAll(/^PLAY \[(Check and prepare|Start the cluster's|Check the groups)/gm)].map(
    ([, play]) => ({ "Check and prepare": "prerequisites", "Check the groups": "scaleup" })[play] ?? "deploy",
  );
}

export async function expectApprover() {
  expect(await oc(["get", "statefulsets", "--namespace=openshift-infra", "--output=name"])).toContain(
    "bootstrap-autoapprover",
  );
}
