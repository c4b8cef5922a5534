// A production site on AWS, from the package: its load balancer, Squid as the only way out, node settings, a login and
// certificates. CI stops after the package's previews.
import { lookup } from "node:dns/promises";
import { writeFileSync } from "node:fs";
import { askCloud } from "../../lab/cloud";
import { setFault } from "../../lab/faults";
import { issue, newAuthority } from "../../lab/pki";
import { ADDRESSES, inLab } from "../../lab/places";
import { eventually, run } from "../../lab/shell";
import { withLogin } from "../../model/secrets";
import { pullSecret } from "../support/stacks";
import { destroyIfPresent } from "./scenarios/destroy";
import { clusterProxy, nodeConfigs, trustByHand, trustedSubjects } from "./scenarios/egress";
import { etcdDisk } from "./scenarios/etcd-disk";
import { bootstrapLeavesBalancer, destroyLeavesNothing, installBehindBalancer } from "./scenarios/load-balancer";
import { packages } from "./scenarios/package";
import { logIn, objectsOf, userObjects } from "./scenarios/users";
import { findLeaks, watchProcesses } from "./support/leaks";
import { inLongRun } from "./support/long";
import {
  fromNode,
  leftovers,
  machine,
  nodes,
  oc,
  ocGet,
  onBastion,
  openPorts,
  placement,
  world,
} from "./support/machines";
import { packaged } from "./support/package";
import { endsOnEmptyPreview, longScenario } from "./support/scenario";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("aws-site", packaged("tarball"));
const commandLines = watchProcesses();
const TEXT = `{{ 6 * 7 }} $(id) "' #`;
const HASH = `$2y$05$${"canary".padEnd(53, "x")}`;
const CLIENT_SECRET = `canary-of-the-client ${TEXT}`;
const authority = newAuthority("the company");
const pairs = {
  api: issue(authority, "/CN=api", ["api.ocp.example.com"]),
  ingress: issue(authority, "/CN=apps", ["*.apps.ocp.example.com"]),
};

const machineConfigs = async () =>
  (await ocGet("machineconfigs")).items.filter(({ metadata }) => metadata.name.includes("shiftyard"));
const providers = async () => (await ocGet("oauth", "cluster")).spec.identityProviders.map(({ name }) => name);

async function describeSite() {
  const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "mine", namespace: "kube-system" } };
  writeFileSync(packaged("tarball/mine.json"), JSON.stringify({ ...object, data: { text: TEXT } }));
  stack.set({
    install: { manifests: ["mine.json"], overrides: "controlPlane: {hyperthreading: Disabled}\n" },
    login: { admins: ["root-user"], oidc: { issuer: "https://sso.example.net", clientId: "ocp" } },
    certificates: { api: { chain: pairs.api.cert }, ingress: { chain: pairs.ingress.cert } },
    trustBundle: authority.cert,
    // With shiftyard's own two, these are more than a zone takes.
    tags: Object.fromEntries([..."abcdefghi"].map((letter) => [letter, "1"])),
  });
  await stack.setSecret("pullSecret", withLogin(pullSecret("me:lab"), "cloud.openshift.com", "me:insights"));
  await stack.setSecret("login.htpasswd", `root-user:${HASH}\r\nleaver:${HASH}\nmover:${HASH}\n`);
  await stack.setSecret("login.oidc.clientSecret", CLIENT_SECRET);
  for (const [use, { key }] of Object.entries(pairs)) await stack.setSecret(`certificates.${use}.key`, key);
}

describe("the package", () => packages(stack));

inLongRun("the install", () => {
  beforeAll(describeSite);
  installBehindBalancer(stack, ["master-0", "master-1", "master-2"]);

  test("the API and the applications each have their own list, and the bastion has SSH alone", async () => {
    const [ports, { address }] = [[22, 80, 443, 3128, 6443, 22623], await lookup("api.ocp.example.com")];
    const get = (port) =>
      run(["curl", "-sko/dev/null", "-m5", "--interface", ADDRESSES.stranger, `https://${address}:${port}`]);
    await get(443);
    await expect(get(6443)).rejects.toThrow(/exit code/);
    expect(await openPorts(address, ADDRESSES.operator, ports)).toEqual([80, 443, 6443]);
    expect(await openPorts((await machine("bastion")).publicAddress, ADDRESSES.operator, ports)).toEqual([22]);
  });

  test("the nodes' own way out is closed, and they pulled the release through Squid, which passes nothing else", async () => {
    const [{ address }, proxy] = [await machine("master-0"), "http://proxy.ocp.example.com:3128"];
    const get = (...args) => fromNode("master-0", ["curl", "-sSko/dev/null", "--fail", "-m3", ...args]);
    await expect(get("https://quay.io/v2/auth")).rejects.toThrow(/timed out|Timeout/);
    expect(await onBastion("cat /var/log/squid/access.log")).toMatch(
      RegExp(`${address} TCP_TUNNEL/200 .* quay.io:443`),
    );
    await get("-x", proxy, "https://quay.io/v2/auth");
    for (const url of ["https://mirror.openshift.com/", "http://bastion.ocp.example.com/"]) {
      await expect(get("-x", proxy, url)).rejects.toThrow(/403/);
    }
  });

  test("Insights, which Squid would stop, has no login, and degrades only if it is given one", async () => {
    const secret = ["secret", "pull-secret", "--namespace=openshift-config"];
    const logins = atob((await ocGet(...secret)).data[".dockerconfigjson"]);
    const give = (text) => oc(["set", "data", ...secret, `--from-literal=.dockerconfigjson=${text}`]);
    const degraded = async () => (await ocGet("clusteroperator", "insights")).status.conditions[1].status;
    expect([Object.keys(JSON.parse(logins).auths), await degraded()]).toEqual([["quay.io"], "False"]);
    await give(withLogin(logins, "cloud.openshift.com", "me:insights"));
    await eventually("insights to degrade", 60, async () => (await degraded()) === "True").finally(() => give(logins));
  });

  test("the cluster has the node settings, and each one's Ignition passes ignition-validate", async () => {
    const configs = await machineConfigs();
    expect(configs.map(({ metadata }) => metadata.name.replace(/99-|-shiftyard/g, ""))).toEqual([
      ...["master-etcd-disk", "master-kdump", "master-kernel", "master-sysctls", "master-time"],
      ...["worker-kdump", "worker-kernel", "worker-sysctls", "worker-time"],
    ]);
    for (const { spec } of configs) {
      expect(await run(["ignition-validate", "-"], { input: JSON.stringify(spec.config) })).toBe("");
    }
    const { id } = await machine("master-1");
    expect((await world()).volumes.filter((volume) => volume.machine === id)).toMatchObject([{ sizeGb: 10 }]);
    expect((await ocGet("configmap", "mine", "--namespace=kube-system")).data).toEqual({ text: TEXT });
  });

  test("the bastion tells a node the time", async () => {
    const ask = `const s = require("dgram").createSocket("udp4").on("message", (m) => (console.log(m[0] & 7), s.close()));
      s.send(Buffer.alloc(48).fill(0x23, 0, 1), 123, process.argv[1])`;
    const { address } = await machine("bastion");
    expect(await fromNode("master-0", [process.execPath, "-e", ask, address], { timeout: 20_000 })).toBe("4");
  });

  test("the API and the routers show the company's certificates, and the providers have their secrets", async () => {
    writeFileSync(inLab("tmp/company.crt"), authority.cert);
    const { apiUrl, consoleUrl } = await stack.outputs();
    for (const url of [`${apiUrl}/readyz`, consoleUrl])
      await run(["curl", "-sS", "--cacert", inLab("tmp/company.crt"), url]);
    expect(await providers()).toEqual(["htpasswd", "oidc"]);
    expect(atob((await ocGet("secret", "shiftyard-oidc", "-nopenshift-config")).data.clientSecret)).toBe(CLIENT_SECRET);
    expect(await oc(["auth", "can-i", "delete", "nodes", "--as=root-user"])).toBe("yes");
  });

  bootstrapLeavesBalancer(stack);
});

longScenario("etcd-disk", etcdDisk);

longScenario("refusal", () => {
  test("settings that apply at install alone are refused before any resource", async () => {
    const settings = {
      network: { podMtu: 1300 },
      nodes: { etcdDisk: { sizeGb: 20 } },
      install: { overrides: undefined },
    };
    const { output, everyChange } = await stack.with(settings, () => stack.failingUp());
    expect(output).toMatch(/install\.overrides.*podMtu.*etcdDisk\.sizeGb +is 20, but it applies at install alone/s);
    expect(everyChange).toEqual([]);
  });
});

// These edits stay, since the users whom they remove cannot be brought back.
longScenario("edits", () => {
  test("a running cluster takes the others, gives up those that are removed, and keeps an administrator's", async () => {
    const theirs = { name: "theirs", type: "HTPasswd", htpasswd: { fileData: { name: "theirs" } } };
    const patch = JSON.stringify([{ op: "add", path: "/spec/identityProviders/-", value: theirs }]);
    await oc(["patch", "oauth", "cluster", "--type=json", `--patch=${patch}`]);
    const before = await placement();
    const copy = async () =>
      (await ocGet("secret", "user-serving-cert-000", "-nopenshift-kube-apiserver")).metadata.uid;
    const operatorsCopy = await copy();
    await trustByHand(newAuthority("an administrator").cert);
    await logIn("root-user", "htpasswd");
    await logIn("leaver", "htpasswd");
    await logIn("mover", "htpasswd", "theirs");
    await logIn("from-oidc", "oidc");
    await logIn("from-theirs", "theirs");
    await stack.setSecret("login.htpasswd", `root-user:${HASH}\n`);
    stack.set({ proxy: { noProxy: [".corp.example.net"] }, trustBundle: newAuthority("the next").cert });
    stack.set({ nodes: { kdump: undefined, kernelArguments: ["audit=1"] }, login: { oidc: undefined } });
    stack.set({ certificates: { ingress: undefined }, workers: { count: 2 } });
    await stack.up();
    const configs = await machineConfigs();
    expect(configs.flatMap(({ spec }) => spec.kernelArguments ?? [])).toEqual(["audit=1", "audit=1"]);
    expect([configs.length, await providers()]).toEqual([7, ["htpasswd", "theirs"]]);
    expect(await oc(["get", "secrets", "--all-namespaces", "--output=name"])).not.toMatch(/shiftyard-(oidc|ingress)/);
    expect(await placement()).toMatchObject(before);
    expect(await copy()).toBe(operatorsCopy);
  });

  test("the nodes have that update's exception to the proxy, and its authority beside an administrator's", async () => {
    const { status } = await clusterProxy();
    expect(status.httpsProxy).toBe("http://proxy.ocp.example.com:3128");
    expect(status.noProxy.split(",")).toEqual(expect.arrayContaining([".corp.example.net", ".apps.ocp.example.com"]));
    expect(await trustedSubjects()).toEqual(["CN=an administrator", "CN=the next"]);
    expect(await nodeConfigs()).toHaveLength(2);
  });

  test("the users whom it removed have no token, and only one with another identity is still a user", async () => {
    const untouched = [...objectsOf("root-user", "htpasswd"), ...objectsOf("from-theirs", "theirs")];
    expect(await userObjects()).toEqual([...untouched, "identity/theirs.mover", "user/mover"].sort());
    expect((await ocGet("user", "mover")).identities).toEqual(["theirs:mover"]);
  });

  test("the first workers, which that update added, have taken the applications' ports from the masters", async () => {
    const workers = [await machine("worker-0"), await machine("worker-1")].map(({ address }) => address).sort();
    const listeners = (await world()).listeners.filter(({ port }) => port === 443);
    expect(listeners.map(({ members }) => members.map(({ address }) => address).sort())).toEqual([workers, workers]);
  });

  endsOnEmptyPreview(stack);
});

longScenario("leaks", () => {
  test("no secret shows anywhere", async () => {
    const keys = Object.values(pairs).map(({ key }) => key.split("\n")[1].slice(10, 50));
    expect(await findLeaks(stack, [HASH.slice(7), "canary-of-the-client", ...keys], commandLines)).toEqual([]);
  });
});

longScenario("destroy", () => destroyLeavesNothing(stack));

longScenario("private-cluster", () => {
  beforeAll(() => destroyIfPresent(stack));

  test("a private cluster with no NFS has no public address, and is reached over a route", async () => {
    const { privateSubnets } = await askCloud("shared-vpc");
    const before = await leftovers();
    setFault("vpn", true);
    stack.set({ ...{ nfs: undefined, zones: undefined, allow: undefined }, nodes: undefined, proxy: undefined });
    stack.set({ private: true, aws: { privateSubnets }, network: { machineCidr: "10.20.0.0/16" } });
    stack.set({ nfs: { enabled: false }, masters: { count: 1 }, workers: { count: 0 } });
    await stack.up();
    const { nfsVolumeId, bastionAddress } = await stack.outputs();
    const { machines, listeners } = await world();
    expect([nfsVolumeId, bastionAddress, await nodes()]).toEqual([
      undefined,
      expect.stringMatching(/^10\./),
      ["master-0"],
    ]);
    expect([machines.filter((one) => one.publicAddress), listeners.filter((one) => !one.isInternal)]).toEqual([[], []]);
    await stack.destroy();
    expect(await leftovers()).toEqual(before);
  });
});
