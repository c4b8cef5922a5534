// The application credential that an integrated cluster's operators share on OpenStack.
import { setTimeout as sleep } from "node:timers/promises";
import { askCloud } from "../../../../lab/cloud";
import { ROOT_SECRET } from "../../../../lab/openstack/credential-operator";
import { CLOUD_CONFIG, entryIn, OpenStackClient, PODS } from "../../../../lab/openstack/login";
import { findLeaks } from "../../support/leaks";
import { oc, ocGet, onBastion, placement } from "../../support/machines";
import { project } from "../../support/openstack";
import { endsOnEmptyPreview } from "../../support/scenario";
import { claimWithDisk } from "./storage";

const read = async (path) => JSON.parse(await oc(["get", "--raw", path])).data;
const pathOf = ({ namespace, secret }) => `/api/v1/namespaces/${namespace}/secrets/${secret}`;
const entryAt = async (path) => entryIn(atob((await read(path))["clouds.yaml"]));
const statusOf = (call) =>
  call.then(
    () => "allowed",
    ({ status }) => status,
  );

/** The one that the cluster has been given. */
export async function clusterCredential() {
  const { auth } = await entryAt(ROOT_SECRET);
  return { id: auth.application_credential_id, secret: auth.application_credential_secret };
}

/** It logs in anew, with what one operator has now. */
export async function clientOfPod(pod) {
  const login = { entry: await entryAt(pathOf(pod)), ca: (await read(CLOUD_CONFIG))["ca-bundle.pem"] };
  return new OpenStackClient(async () => login);
}

/** Those of the lab's user, but for Pulumi's own. */
export async function madeCredentials() {
  return (await askCloud("credentials")).filter(({ name }) => !name.startsWith("lab"));
}

/** Runs something while the cloud controller's Secret is tried again and again. Resolves to the failures. */
export async function failedLoginsDuring(action) {
  const failures = [];
  let goesOn = true;
  const trying = (async () => {
    for (; goesOn; await sleep(2000)) {
      const client = await clientOfPod(PODS.cloudController);
      await client.projectId().catch(({ message }) => failures.push(message));
    }
  })();
  await action().finally(() => (goesOn = false));
  await trying;
  await (await clientOfPod(PODS.cloudController)).projectId();
  return failures;
}

export function credentialInUse(stack) {
  test("the cluster has a credential of its own, which cannot make another and is no owner in Swift", async () => {
    const { infrastructureName } = (await ocGet("infrastructure", "cluster")).status;
    const [made, ...others] = await madeCredentials();
    expect([made, others]).toMatchObject([
      { id: (await clusterCredential()).id, name: `${infrastructureName}-0`, unrestricted: false },
      [],
    ]);
    expect(made.roles.map(({ name }) => name).sort()).toEqual(["load-balancer_member", "member", "reader"]);
  });

  test("it reaches no container but the registry's, and like any member every volume of the project", async () => {
    const { registryBucket, nfsVolumeId } = await stack.outputs();
    const cluster = await clientOfPod(PODS.registry);
    await project.call("object-store", "PUT", "/backups");
    await project.call("object-store", "PUT", "/backups/etcd", "precious");
    const inSwift = (method, path) => statusOf(cluster.call("object-store", method, path));
    expect({
      listsContainers: await inSwift("GET", ""),
      readsBackup: await inSwift("GET", "/backups/etcd"),
      deletesBackup: await inSwift("DELETE", "/backups/etcd"),
      deletesOwnContainer: await inSwift("DELETE", `/${registryBucket}`),
      readsOwnContainer: await inSwift("HEAD", `/${registryBucket}`),
      readsNfsVolume: await statusOf(cluster.call("volumev3", "GET", `/volumes/${nfsVolumeId}`)),
    }).toEqual({
      ...{ listsContainers: 403, readsBackup: 403, deletesBackup: 403, deletesOwnContainer: 403 },
      ...{ readsOwnContainer: "allowed", readsNfsVolume: "allowed" },
    });
  });
}

const raise = (stack) => stack.set({ rotate: { cloudCredential: (stack.get("rotate")?.cloudCredential ?? 0) + 1 } });
const madeIds = async () => (await madeCredentials()).map(({ id }) => id);

/** The number stays in the stack file. `commandLines` is from `watchProcesses`. */
export function rotation(stack, commandLines) {
  let old;

  test("a rotation that is killed deletes nothing, the next update ends it, and no login fails meanwhile", async () => {
    old = await clusterCredential();
    raise(stack);
    const { changes } = await stack.report();
    expect(changes.filter((line) => !line.startsWith("safe"))).toEqual([
      expect.stringMatching(/^disruptive: replaces the cluster's cloud credential.*\(rotate.cloudCredential\)$/),
    ]);
    const failures = await failedLoginsDuring(async () => {
      await stack.interruptAt("The cluster has the new login");
      expect(await madeIds()).toEqual(expect.arrayContaining([old.id, (await clusterCredential()).id]));
      await stack.up();
    });
    const { id } = await clusterCredential();
    expect([failures, await madeIds(), id === old.id]).toEqual([[], [id], false]);
    await claimWithDisk("rotated");
    await oc(["delete", "pod/rotated", "pvc/rotated"]);
  });

  test("neither secret is in an output, an argument, a log or the state", async () => {
    expect(await findLeaks(stack, [old.secret, (await clusterCredential()).secret], commandLines)).toEqual([]);
  });

  endsOnEmptyPreview(stack);
}

export function restoredCredential(stack) {
  test("a backup from before a rotation comes back with today's credential", async () => {
    await onBastion("/usr/local/sbin/shiftyard-backup");
    raise(stack);
    await stack.up();
    const present = await clusterCredential();
    await stack.shiftyard("restore", "--yes");
    expect(await clusterCredential()).toEqual(present);
    expect((await stack.up()).changes).toContain("replace Command ocp-cloud-login");
    await (await clientOfPod(PODS.cloudController)).projectId();
  });

  endsOnEmptyPreview(stack);
}

/** The version stays in the stack file. */
export function upgradeWithOneCredential(stack) {
  test("an EUS upgrade needs no new login, and no leave of the cloud credential operator", async () => {
    const before = [{ ...(await placement()), "ocp-bootstrap": undefined }, await madeIds()];
    stack.set({ version: "4.22.9", upgrade: { via: "4.21.9" } });
    const { changes } = await stack.up();
    stack.set({ upgrade: undefined });
    expect(changes.filter((change) => /credentials$|cloud-login/i.test(change))).toEqual([]);
    const [latest] = (await ocGet("clusterversion", "version")).status.history;
    expect(latest).toMatchObject({ version: "4.22.9", state: "Completed" });
    expect([await placement(), await madeIds()]).toEqual(before);
  });

  endsOnEmptyPreview(stack);
}
