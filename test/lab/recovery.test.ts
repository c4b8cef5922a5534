// An install in which one thing after another goes wrong. It is a compact cluster in a shared VPC, behind a proxy and
// a jump host, and every secret holds a canary.
import { randomUUID } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { askCloud } from "../../lab/cloud";
import { setFault, sharedFile } from "../../lab/faults";
import { proxyLoginFile } from "../../lab/internet/proxy";
import { ADDRESSES, inLab, PROXY } from "../../lab/places";
import { eventually } from "../../lab/shell";
import { pullSecret } from "../support/stacks";
import { patching } from "./scenarios/security-updates";
import { startJumpHost } from "./support/jump-host";
import { findLeaks, watchProcesses } from "./support/leaks";
import { leftovers, machine, onBastion, placement, world } from "./support/machines";
import { scenario } from "./support/scenario";
import { MINUTES, Stack } from "./support/stack";
import { ocThroughTunnel } from "./support/tunnel";

jest.setTimeout(12 * MINUTES);

const CANARY = `canary${randomUUID().replaceAll("-", "")}`;
const PROXY_PASSWORD = `"'$#\`%{{ ${CANARY}`;

let stack, jumpHost, before;
const commandLines = watchProcesses();

async function withFault(fault, action) {
  setFault(fault, true);
  try {
    return await action();
  } finally {
    setFault(fault, false);
  }
}

const installerRuns = (command) =>
  readFileSync(sharedFile("installer-runs"), "utf8")
    .split("\n")
    .filter((line) => line === command).length;
const clusterId = async () => JSON.parse(await onBastion("cat /srv/shiftyard/install/metadata.json")).clusterID;

beforeAll(async () => {
  const aws = await askCloud("shared-vpc");
  before = await leftovers();
  // Only the jump host is in adminCidrs, so nothing works without it.
  jumpHost = startJumpHost(ADDRESSES.stranger);
  stack = await Stack.create("recovery", {
    ...{
      cloud: "AWS",
      name: "hard",
      baseDomain: "example.com.",
      version: "v4.22.9",
      adminCidrs: ADDRESSES.stranger,
      aws,
    },
    ...{ network: { machineCidr: "10.20.0.0/16" }, workers: { count: "0" }, nfs: { sizeGb: 5, onDestroy: "delete" } },
    backup: { onDestroy: "delete" },
    ssh: { jumpHost: jumpHost.settings },
  });
  const proxy = `http://me:${encodeURIComponent(PROXY_PASSWORD)}@${PROXY.host}:${PROXY.port}`;
  const secrets = { "proxy.http": proxy, "proxy.https": proxy, "ssh.jumpHost.privateKey": jumpHost.privateKey };
  for (const [path, value] of Object.entries(secrets)) await stack.setSecret(path, value);
  writeFileSync(proxyLoginFile(), `me:${PROXY_PASSWORD}`);
  setFault("internet-closed", true);
});

afterAll(() => {
  jumpHost.stop();
  setFault("internet-closed", false);
  rmSync(proxyLoginFile());
});

describe("the install", () => {
  test("a malformed secret, which check cannot read, is refused before any resource", async () => {
    await stack.setSecret("pullSecret", `{"auths": ${CANARY}`);
    const { output, changes } = await stack.failingUp();
    expect(output).toMatch(/pullSecret +is not valid JSON/);
    expect(changes).toEqual([]);
    await stack.setSecret("pullSecret", `${pullSecret(`me:${CANARY}`)}\r\n`);
  });

  test("an archive that does not match its checksum is not installed", async () => {
    const { output } = await withFault("mirror-corrupt", () => stack.failingUp());
    expect(output).toMatch(/Step tools on bastion\.hard\.example\.com.*does not match its line in sha256sum\.txt/s);
    expect(await onBastion("ls /usr/local/bin")).toBe("");
  });

  test("the identity and the volume are fixed even though no up has succeeded", async () => {
    const { output, everyChange } = await stack.with({ name: "soft", nfs: { sizeGb: 4 } }, () => stack.failingUp());
    expect(output).toMatch(/name +is soft.*cannot shrink/s);
    expect(everyChange).toEqual([]);
  });

  test("a pull secret that the registry rejects stops the install before any node", async () => {
    const { output } = await withFault("pull-secret-expired", () => stack.failingUp());
    expect(output).toContain("quay.io rejects the login in pullSecret");
    expect(Object.keys(await placement())).toEqual(["hard-bastion"]);
  });

  test("a step that hangs fails at its deadline with its last lines", async () => {
    const { output } = await withFault("installer-hangs", () =>
      stack.with({ timeouts: { step: "40s" } }, () => stack.failingUp()),
    );
    expect(output).toMatch(
      /Step bootstrap-ignition on bastion\.hard\.example\.com did not finish within its deadline of 40 s/,
    );
    expect(output).toMatch(
      /Its last lines.*TASK \[ignition : Make the manifests.*\/var\/log\/shiftyard\/bootstrap-ignition\.log/s,
    );
    expect(await onBastion("pgrep --full 'openshift-instal[l]' || true")).toBe("");
  });

  test("a failed bootstrap gathers the nodes' logs, and says how to reinstall", async () => {
    const { output } = await withFault("bootstrap-fails", () =>
      stack.with({ timeouts: { bootstrap: "10s" } }, () => stack.failingUp()),
    );
    expect(output).toContain("pulumi config set reinstall 1");
    const [, bundle] = /The nodes' logs are in (\S+)/.exec(output);
    expect(await onBastion(`tar -xzOf ${bundle}`)).toContain("bootkube.service failed");
  });

  test("a corrected setting needs a reinstall, and touches no node without one", async () => {
    const machines = await placement();
    await stack.setSecret("pullSecret", pullSecret(`corrected:${CANARY}`));
    expect((await stack.failingUp()).output).toMatch(/A setting of the install has changed/);
    expect(await placement()).toEqual(machines);
  });

  test("a reinstall that is killed halfway resumes, with one installer and one cluster identity", async () => {
    const [oldMachines, oldId] = [await placement(), await clusterId()];
    writeFileSync(sharedFile("installer-runs"), "");
    stack.set({ reinstall: 1 });
    setFault("bootstrap-slow", true);
    const killed = stack.spawn(["up", "--yes", "--skip-preview"], { reject: false });
    await eventually("the wait for bootstrap", 300, () => installerRuns("wait-for bootstrap-complete") > 0);
    killed.kill("SIGKILL");
    const [newMachines, newId] = [await placement(), await clusterId()];

    await stack.spawn(["cancel", "--yes"]);
    const resumed = stack.spawn(["up", "--yes", "--skip-preview"]);
    let printed = "";
    resumed.all.on("data", (text) => (printed += text));
    await eventually("the step to be attached to", 180, () =>
      printed.includes("Attached to the run of bootstrap-complete"),
    );
    setFault("bootstrap-slow", false);
    stack.transcript += (await resumed).all;

    expect([installerRuns("create ignition-configs"), installerRuns("wait-for bootstrap-complete")]).toEqual([1, 1]);
    expect([newId === oldId, await clusterId()]).toEqual([false, newId]);
    expect(await placement()).toEqual(newMachines);
    expect(Object.keys(newMachines).filter((name) => newMachines[name] === oldMachines[name])).toEqual([
      "hard-bastion",
    ]);
    expect(await onBastion("oc get nodes --no-headers | cut -d. -f1")).toBe("master-0\nmaster-1\nmaster-2");
  });

  test("in a shared VPC no reverse zone is made, and the bootstrap node goes as anywhere else", async () => {
    expect((await world()).zones.map(({ name }) => name).sort()).toEqual(["example.com", "hard.example.com"]);
    stack.set({ reinstall: undefined });
    const { changes } = await stack.up("--refresh");
    expect(changes).toContain("delete Instance hard-bootstrap");
    expect(changes.filter((change) => !/^delete \w+ hard-bootstrap/.test(change))).toEqual([]);
  });
});

scenario("tunnel", () => {
  test("the tunnel reaches the API, which has no public record, through the jump host", async () => {
    expect(await ocThroughTunnel(stack, "get", "nodes")).toContain("master-2.hard.example.com");
  });
});

scenario("security-updates", () => patching(new Stack("recovery")));

scenario("proxy", () => {
  test("the bastion and the nodes went through the proxy, and only for the internet", async () => {
    const requests = readFileSync(inLab("logs/proxy.log"), "utf8").trim().split("\n");
    const [bastion, master] = [(await machine("bastion")).address, (await machine("master-0")).address];
    const wanted = [`${bastion} deb.debian.org 200`, `${bastion} mirror.openshift.com 200`, `${master} quay.io 200`];
    expect(requests).toEqual(expect.arrayContaining(wanted));
    expect(requests.filter((line) => line.endsWith(" 502"))).toEqual([]);
  });
});

scenario("leaks", () => {
  test("no secret is in Pulumi's output, its state, a process's arguments, a log or a node's user data", async () => {
    const { kubeconfig, adminPassword, sshPrivateKey } = await stack.outputs();
    const hostKey = await onBastion("cat /etc/ssh/ssh_host_ecdsa_key");
    // A key's file also holds its public half. Its last whole line lies in the private one.
    const keys = [jumpHost.privateKey, sshPrivateKey, hostKey].map((pem) => pem.trim().split("\n").at(-3));
    const secrets = [CANARY, adminPassword, /client-key-data: (\S+)/.exec(kubeconfig)[1], ...keys];
    expect(await findLeaks(stack, secrets, commandLines)).toEqual([]);
  });
});

scenario("destroy", () => {
  test("with onDestroy delete, destroy leaves the shared VPC as it was", async () => {
    await stack.destroy();
    expect(await leftovers()).toEqual(before);
  });
});
