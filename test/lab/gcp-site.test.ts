// A production site on GCP: its load balancer, a registry on the bastion, and encrypted disks.
import { imageOf } from "../../lab/internet/images";
import { ADDRESSES } from "../../lab/places";
import { run } from "../../lab/shell";
import { bootstrapLeavesBalancer, destroyLeavesNothing, installBehindBalancer } from "./site/balancer";
import { findLeaks, watchProcesses } from "./support/leaks";
import { inLongRun } from "./support/long";
import { ocGet, onBastion, placement } from "./support/machines";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("gcp-site");
const commandLines = watchProcesses();

test("a key server with another key stops the install before any node", async () => {
  const tang = [{ ...stack.get("nodes").luks.tang[0], thumbprint: "x".repeat(43) }];
  const { output } = await stack.with({ nodes: { luks: { tang } } }, () => stack.failingUp());
  expect(output).toMatch(/Step preflight.*has\s+no\s+key\s+with\s+the\s+thumbprint\s+x+/s);
  expect(Object.keys(await placement())).toEqual(["ocp-bastion"]);
});

describe("the install", () => {
  installBehindBalancer(stack, ["master-0"]);

  test("the load balancer turns strangers away", async () => {
    const { loadBalancerAddress } = await stack.outputs();
    const get = (from) =>
      run(["curl", "-sko/dev/null", "-m5", "--interface", from, `https://${loadBalancerAddress}:6443`]);
    await get(ADDRESSES.operator);
    await expect(get(ADDRESSES.stranger)).rejects.toThrow(/exit code/);
  });

  test("the disks are bound to the key server, in Ignition that passes ignition-validate", async () => {
    const { config } = (await ocGet("machineconfig", "99-master-shiftyard-luks")).spec;
    expect(config.storage.luks[0].clevis.tang).toEqual(stack.get("nodes").luks.tang);
    expect(await run(["ignition-validate", "-"], { input: JSON.stringify(config) })).toBe("");
  });

  bootstrapLeavesBalancer(stack);
});

describe("the registry", () => {
  test("it takes a push and serves a pull with the output's login and authority, and refuses one without", async () => {
    const { host, username, password, authority } = (await stack.outputs()).registry;
    const logins = JSON.stringify({ auths: { [host]: { auth: btoa(`${username}:${password}`) } } });
    await onBastion("umask 077; cat > /root/logins", { input: logins });
    await onBastion("cat > /root/authority", { input: authority });
    const ocWith = (trusted, line) => onBastion(`SSL_CERT_DIR=/nowhere SSL_CERT_FILE=${trusted} oc image ${line}`);
    const [own, copy] = [`${host}/shiftyard/nfs-provisioner:own`, `${host}/team/copy:1`];
    await ocWith("/root/authority", `mirror -a /root/logins ${own} ${copy}`);
    await ocWith("/root/authority", `extract -a /root/logins ${copy} --path /name:/tmp --confirm`);
    expect(await onBastion("cat /tmp/name")).toContain("nfs-subdir-external-provisioner");
    await expect(ocWith("/root/authority", `info ${copy}`)).rejects.toThrow(/unauthorized|no basic auth/i);
    await expect(ocWith("/dev/null", `info -a /root/logins ${copy}`)).rejects.toThrow(/unknown authority/);
  });

  test("the release is on its own volume, and the provisioner comes from there too", async () => {
    expect(await onBastion("cd /srv/mirror; mountpoint .; ls registry/docker/registry/v2/repositories")).toContain(
      "openshift",
    );
    const { items } = await ocGet("deployments", "--all-namespaces");
    expect(JSON.stringify(items)).toContain("bastion.ocp.example.com:5000/shiftyard/nfs-provisioner:own");
  });

  test("its password shows nowhere", async () => {
    expect(await findLeaks(stack, [(await stack.outputs()).registry.password], commandLines)).toEqual([]);
  });

  inLongRun("an upgrade", () => {
    test("mirrors its release first, and gives the cluster its signature", async () => {
      stack.set({ version: "4.20.40", upgrade: { image: imageOf("4.20.40") } });
      await stack.up();
      expect((await onBastion("ls -d /srv/mirror/mirrored-*")).split("\n")).toHaveLength(2);
      const { items } = await ocGet("configmaps", "-A", "-lrelease.openshift.io/verification-signatures");
      expect(items.map(({ metadata }) => metadata.name)).toEqual([imageOf("4.20.40").replace(/.*@sha256:/, "sha256-")]);
    });
  });
});

destroyLeavesNothing(stack);
