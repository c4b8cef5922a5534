// The stack's SSH key, its kubeconfig and the password of kubeadmin are replaced, through an update that is killed.
import { writeFileSync } from "node:fs";
import { workFiles } from "../../../io/step-files";
import { inLab } from "../../../lab/places";
import { eventually, run } from "../../../lab/shell";
import { PATHS } from "../../../model/names";
import { machine, oc, ocCreate, ocGet, onBastion, placement } from "../support/machines";
import { faults } from "./health";

const CLIENT_CA = ["configmap", "admin-kubeconfig-client-ca", "--namespace=openshift-config"];
const KUBEADMIN = ["secret", "kubeadmin", "--namespace=kube-system"];
const ONE_KEY = ["-F/dev/null", "-oIdentitiesOnly=yes", "-oBatchMode=yes"];

const refusedBy = (pattern) => (error) => (pattern.test(error.message) ? false : Promise.reject(error));

function privateFile(name, text) {
  writeFileSync(inLab("tmp", name), text, { mode: 0o600 });
  return inLab("tmp", name);
}

function opensBastion({ sshPrivateKey, bastionAddress }, knownHosts) {
  const options = [
    `-i${privateFile("key", sshPrivateKey)}`,
    `-oUserKnownHostsFile=${privateFile("known", knownHosts)}`,
  ];
  return run(["ssh", ...ONE_KEY, ...options, `shiftyard@${bastionAddress}`, "true"]).then(
    () => true,
    refusedBy(/Permission denied/),
  );
}

async function opensNode({ sshPrivateKey }) {
  const ssh = `ssh ${ONE_KEY.join(" ")} -i/run/tried -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null`;
  const script = `umask 077; cat > /run/tried; ${ssh} core@${(await machine("worker-0")).address} hostname`;
  return onBastion(script, { input: sshPrivateKey }).then(() => true, refusedBy(/Permission denied/));
}

function opensApi({ kubeconfig }) {
  const get = ["get", "--raw=/api/v1/nodes", `--kubeconfig=${privateFile("tried", kubeconfig)}`];
  return oc(get).then(() => true, refusedBy(/must be logged in|Unauthorized/));
}

/** The lab has no OAuth server, so this makes its comparison. */
async function isPassword({ adminPassword }) {
  const hash = atob((await ocGet(...KUBEADMIN)).data?.kubeadmin ?? "");
  const crypt = "import crypt, json, sys; print(crypt.crypt(*json.load(sys.stdin)))";
  return (
    (await onBastion(`python3 -W ignore -c '${crypt}'`, { input: JSON.stringify([adminPassword, hash]) })) === hash
  );
}

export function rotation(stack) {
  const wanted = { rotate: { sshKey: 1, kubeadmin: 1 } };
  let old, machines, before;

  async function expectOnlyNewOnesWork() {
    const now = await stack.outputs();
    const opens = async (outputs) => ({
      bastion: await opensBastion(outputs, now.knownHosts),
      node: await opensNode(outputs),
      api: await opensApi(outputs),
      password: await isPassword(outputs),
    });
    expect(await opens(now)).toEqual({ bastion: true, node: true, api: true, password: true });
    expect(await opens(old)).toEqual({ bastion: false, node: false, api: false, password: false });
    await expect(opensBastion(now, old.knownHosts)).rejects.toThrow(/Host key verification failed/);
  }

  async function expectCommandsWork() {
    expect(await faults(stack)).toEqual([]);
    expect((await stack.shiftyard("ssh", "worker-0", "hostname")).stdout).toMatch(/^worker-0/);
    expect(await opensApi({ kubeconfig: (await stack.shiftyard("kubeconfig")).stdout })).toBe(true);
    await onBastion("systemctl start shiftyard-backup-etcd.service");
  }

  beforeAll(async () => {
    old = await stack.outputs();
    machines = await placement();
    const configs = ["master", "worker"].map((role) => ["machineconfig", `99-${role}-ssh`]);
    before = await Promise.all([CLIENT_CA, KUBEADMIN, ...configs].map((what) => ocGet(...what)));
    for (const [name, userName] of Object.entries({ leavers: "kube:admin", anns: "ann" }))
      await ocCreate({ apiVersion: "oauth.openshift.io/v1", kind: "OAuthAccessToken", metadata: { name }, userName });
  });

  test("the report says what a rotation does", async () => {
    const { changes } = await stack.with(wanted, () => stack.report());
    expect(changes.filter((line) => !line.startsWith("safe"))).toEqual([
      expect.stringMatching(/^disruptive: replaces the (kubeconfig|stack's SSH key) .*\(rotate\.\w+\)$/),
      expect.stringMatching(/^disruptive: replaces the (kubeconfig|stack's SSH key) .*\(rotate\.\w+\)$/),
    ]);
  });

  test("under --target nothing is revoked", async () => {
    const targets = ["**ssh-*", "**ocp-access", "**ocp-revoke"].flatMap((urn) => ["--target", urn]);
    const { failed, output } = await stack.with(wanted, () =>
      stack.attempt(["up", "--yes", "--skip-preview", ...targets]),
    );
    expect([failed, output]).toEqual([true, expect.stringContaining("without --target")]);
    expect(await stack.outputs()).toMatchObject({ sshPrivateKey: old.sshPrivateKey, knownHosts: old.knownHosts });
    expect(await opensBastion(old, old.knownHosts)).toBe(true);
    await expectCommandsWork();
  });

  test("the commands work after an update that is killed when it has revoked what the outputs have", async () => {
    await stack.with(wanted, () => stack.interruptAt("Revoking the old kubeconfig"));
    await eventually("the old kubeconfig to fail", 90, async () => !(await opensApi(old)));
    expect(await stack.outputs()).toMatchObject({ sshPrivateKey: old.sshPrivateKey, kubeconfig: old.kubeconfig });
    await expectCommandsWork();
  });

  test("the next update finishes the rotation though the edit is taken back, and touches no machine", async () => {
    await stack.up();
    await expectOnlyNewOnesWork();
    expect((await ocGet("oauthaccesstokens")).items.map(({ userName }) => userName)).toEqual(["ann"]);
    expect(await placement()).toEqual(machines);
    expect(stack.transcript).not.toContain((await stack.outputs()).adminPassword);
    await expectCommandsWork();
  });

  test("afterwards the preview is empty, with the numbers and without", async () => {
    expect((await stack.preview()).everyChange).toEqual([]);
    stack.set(wanted);
    expect((await stack.preview()).everyChange).toEqual([]);
  });

  test("the old keys stay out when cloud-init runs the first boot's user data again", async () => {
    await onBastion(`
      for module in users_groups ssh; do cloud-init single --name $module --frequency always; done
      systemctl restart ssh`);
    expect(await onBastion("wc -l < /home/shiftyard/.ssh/authorized_keys")).toBe("2");
    await expectOnlyNewOnesWork();
  });

  test("what a restore of an older backup brings back is revoked again", async () => {
    const items = before.map(({ metadata: { name, namespace }, ...rest }) => ({
      ...rest,
      metadata: { name, namespace },
    }));
    await oc(["replace", "--filename=-"], { input: JSON.stringify({ apiVersion: "v1", kind: "List", items }) });
    await eventually("the old credentials", 90, async () => (await opensApi(old)) && (await opensNode(old)));
    await onBastion("systemctl start shiftyard-backup-etcd.service");

    const { files } = workFiles({ program: "lib/rotation/reapply" }, { paths: PATHS });
    const program = `import json, pathlib, sys
for name, text in json.load(sys.stdin).items():
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(name).write_text(text)
sys.path.insert(0, "programs")
from lib.rotation.reapply import reapply_rotation
reapply_rotation()`;
    const script = `cd $(mktemp -d -p /run); STEP_DEADLINE=200 python3 -c '${program}'`;
    await onBastion(script, { input: JSON.stringify(files), timeout: 240_000 });
    await eventually("the nodes to follow", 60, async () => !(await opensNode(old)));
    await expectOnlyNewOnesWork();
  });

  test("a second rotation goes with a new bastion", async () => {
    old = await stack.outputs();
    stack.set({ rotate: { sshKey: 2, kubeadmin: 2 }, rebuild: { bastion: 1 } });
    await stack.up();
    await expectOnlyNewOnesWork();
    await expectCommandsWork();
  });
}
