// A production site on GCP: its load balancer, a registry on the bastion, and encrypted disks. Its release needs a
// signature for each image. The project throttles, and has OS Login with two factors.
import { setFault } from "../../lab/faults";
import { imageOf } from "../../lab/internet/images";
import { ADDRESSES } from "../../lab/places";
import { run } from "../../lab/shell";
import { proxyComesAndGoes } from "./scenarios/egress";
import { internalBalancer } from "./scenarios/gcp-internal-balancer";
import { gcpPoolOptions } from "./scenarios/gcp-pool-options";
import { bootstrapLeavesBalancer, destroyLeavesNothing, installBehindBalancer } from "./scenarios/load-balancer";
import { findLeaks, watchProcesses } from "./support/leaks";
import { ocGet, onBastion, placement } from "./support/machines";
import { endsOnEmptyPreview, longScenario, scenario } from "./support/scenario";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("gcp-site");
const commandLines = watchProcesses();

beforeAll(() => {
  stack.set({ version: "4.22.9", gcp: { osLoginTwoFactor: false } });
  for (const fault of ["unsteady-cloud", "os-login-2fa"]) setFault(fault, true);
});

describe("the install", () => {
  test("a key server with another key stops the install before any node", async () => {
    const tang = [{ ...stack.get("nodes").luks.tang[0], thumbprint: "x".repeat(43) }];
    const { output } = await stack.with({ nodes: { luks: { tang } } }, () => stack.failingUp());
    expect(output).toMatch(/Step preflight.*has\s+no\s+key\s+with\s+the\s+thumbprint\s+x+/s);
    expect(Object.keys(await placement())).toEqual(["ocp-bastion"]);
  });

  installBehindBalancer(stack, ["master-0"]);

  test("the load balancer turns strangers away", async () => {
    const { loadBalancerAddress } = await stack.outputs();
    const get = (from) =>
      run(["curl", "-sko/dev/null", "-m5", "--interface", from, `https://${loadBalancerAddress}:6443`]);
    await get(ADDRESSES.operator);
    await expect(get(ADDRESSES.stranger)).rejects.toThrow(/exit code/);
  });

  internalBalancer();

  test("the disks are bound to the key server, in Ignition that passes ignition-validate", async () => {
    const { config } = (await ocGet("machineconfig", "99-master-shiftyard-luks")).spec;
    expect(config.storage.luks[0].clevis.tang).toEqual(stack.get("nodes").luks.tang);
    expect(await run(["ignition-validate", "-"], { input: JSON.stringify(config) })).toBe("");
  });

  bootstrapLeavesBalancer(stack);
});

scenario("registry", () => {
  const ocWith = (trusted, line) => onBastion(`SSL_CERT_DIR=/nowhere SSL_CERT_FILE=${trusted} oc image ${line}`);
  const loginOf = ({ username, password }) => btoa(`${username}:${password}`);

  test("it takes a push and serves a pull with the output's logins and authority, and refuses one without", async () => {
    const { registry } = await stack.outputs();
    const { host, push, authority } = registry;
    const auths = { [host]: { auth: loginOf(registry) }, [push.host]: { auth: loginOf(push) } };
    await onBastion("umask 077; cat > /root/logins", { input: JSON.stringify({ auths }) });
    await onBastion("cat > /root/authority", { input: authority });
    const own = `${host}/shiftyard/nfs-provisioner:own`;
    const copy = `${host}/team/copy:1`;
    await ocWith("/root/authority", `mirror -a /root/logins ${own} ${push.host}/team/copy:1`);
    await ocWith("/root/authority", `extract -a /root/logins ${copy} --path /name:/tmp --confirm`);
    expect(await onBastion("cat /tmp/name")).toContain("nfs-subdir-external-provisioner");
    await expect(ocWith("/root/authority", `info ${copy}`)).rejects.toThrow(/unauthorized|no basic auth/i);
    await expect(ocWith("/dev/null", `info -a /root/logins ${copy}`)).rejects.toThrow(/unknown authority/);
  });

  test("the cluster's login pulls, and can neither push nor delete", async () => {
    const { host, push } = (await stack.outputs()).registry;
    const { data } = await ocGet("secret", "pull-secret", "--namespace=openshift-config");
    const { auths } = JSON.parse(atob(data[".dockerconfigjson"]));
    const ask = (method, at, path) =>
      onBastion(`curl -sS -m10 -K- -o/dev/null -w '%{http_code}' -X ${method} https://${at}/v2/${path}`, {
        input: `header = "Authorization: Basic ${auths[host].auth}"`,
      });
    const repository = "shiftyard/nfs-provisioner";
    const { digest } = JSON.parse(
      await ocWith("/root/authority", `info -a /root/logins -ojson ${host}/${repository}:own`),
    );
    expect({
      pull: await ask("GET", host, `${repository}/tags/list`),
      upload: await ask("POST", host, `${repository}/blobs/uploads/`),
      tag: await ask("PUT", host, `${repository}/manifests/own`),
      delete: await ask("DELETE", host, `${repository}/manifests/${digest}`),
      otherPort: await ask("POST", push.host, `${repository}/blobs/uploads/`),
    }).toEqual({ pull: "200", upload: "405", tag: "405", delete: "405", otherPort: "401" });
    expect(Object.keys(auths)).not.toContain(push.host);
  });

  test("the release is on its own volume, and the provisioner comes from there too", async () => {
    expect(await onBastion("cd /srv/mirror; mountpoint .; ls registry/docker/registry/v2/repositories")).toContain(
      "openshift",
    );
    const { items } = await ocGet("deployments", "--all-namespaces");
    expect(JSON.stringify(items)).toContain("bastion.ocp.example.com:5000/shiftyard/nfs-provisioner:own");
  });

  test("its passwords show nowhere", async () => {
    const { password, push } = (await stack.outputs()).registry;
    expect(await findLeaks(stack, [password, push.password], commandLines)).toEqual([]);
  });
});

scenario("upgrade", () => {
  test("an upgrade mirrors its release first, and gives the cluster its signature", async () => {
    stack.set({ version: "4.22.14", upgrade: { image: imageOf("4.22.14") } });
    await stack.up();
    expect((await onBastion("ls -d /srv/mirror/mirrored-*")).split("\n")).toHaveLength(2);
    const { items } = await ocGet("configmaps", "-A", "-lrelease.openshift.io/verification-signatures");
    expect(items.map(({ metadata }) => metadata.name)).toEqual([imageOf("4.22.14").replace(/.*@sha256:/, "sha256-")]);
    stack.set({ upgrade: undefined });
  });

  endsOnEmptyPreview(stack);
});

longScenario("pool-options", () => gcpPoolOptions(stack));
scenario("proxy", () => proxyComesAndGoes(stack, commandLines));
scenario("destroy", () => destroyLeavesNothing(stack));
