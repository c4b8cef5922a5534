// The life of a 3.11 cluster with separate etcd and infra, whose only way out is Squid.
import { Resolver } from "node:dns/promises";
import { readFileSync } from "node:fs";
import { setFault } from "../../lab/faults";
import { ADDRESSES, inLab, PROXY, SQUID } from "../../lab/places";
import { run } from "../../lab/shell";
import { TSIG_SECRET } from "../../lab/openstack";
import { addRecord, removeRecord } from "../../components/rfc2136";
import { expectReleasedUrns } from "./scenarios/install";
import { CANARY, password, plays, received } from "./scenarios/openshift3";
import { findLeaks, watchProcesses } from "./support/leaks";
import { leftovers, machine, nodes, onBastion, onMachine, placement } from "./support/machines";
import { endsOnEmptyPreview, scenario } from "./support/scenario";
import { MINUTES, Stack } from "./support/stack";
import { ocThroughTunnel } from "./support/tunnel";

jest.setTimeout(20 * MINUTES);

const stack = new Stack("openstack-3.11");
const commandLines = watchProcesses();
const DOMAIN = "ocp.corp.example.org";
const NODES = ["infra-0", "master-0", "master-1", "master-2", "worker-0", "worker-1", "worker-2"];
const LDAP = { name: "ldap", kind: "LDAPPasswordIdentityProvider", url: "ldap://ldap.example.net", insecure: true };

const company = new Resolver();
company.setServers([ADDRESSES.companyDns]);
const published = async (name) => (await company.resolve4(`${name}.${DOMAIN}`).catch(() => []))[0];

beforeAll(async () => {
  setFault("internet-closed", true);
  // The stack's own resolver is on the internet, which this site cannot reach.
  stack.set({ network: { resolvers: [ADDRESSES.resolver] } });
  const identityProviders = [{ ...LDAP, attributes: { id: ["dn"] } }];
  stack.set({ openshift3: { identityProviders, registries: [{ host: "quay.io", user: "me" }] } });
  await stack.setSecret("openshift3.identityProviders[0].bindPassword", password("ldap"));
  await stack.setSecret("openshift3.registries[0].password", password("registry"));
  const proxy = `http://${SQUID.user}:${encodeURIComponent(SQUID.password)}@${PROXY.host}:${SQUID.loginPort}`;
  for (const scheme of ["http", "https"]) await stack.setSecret(`proxy.${scheme}`, proxy);
});

describe("preflight stops the run before prerequisites.yml", () => {
  test("for a login that the registry rejects", async () => {
    setFault("pull-secret-expired", true);
    const { output } = await stack.failingUp().finally(() => setFault("pull-secret-expired", false));
    expect(output).toMatch(/Step preflight.* and 9 more.*quay\.io rejects its login in openshift3\.registries/s);
    expect(await plays()).toEqual([]);
  });

  describe("for each known cause, on the machine that has it", () => {
    const wildcard = {
      ...{ server: ADDRESSES.companyDns, port: 53, keyName: "update-key", keyAlgorithm: "hmac-sha256" },
      ...{ keySecret: TSIG_SECRET, zone: "corp.example.org", name: "*.lab.corp.example.org", address: "192.0.2.99" },
    };
    const CAUSES = {
      "master-1": ["echo search lab.corp.example.org >>/etc/resolv.conf", "sed -i /^search/d /etc/resolv.conf"],
      "master-2": [`echo 10.0.0.99 etcd-1.${DOMAIN} >>/etc/hosts`, "sed -i /etcd-1/d /etc/hosts"],
      "worker-0": ["add", "delete"].map((verb) => `ip route ${verb} unreachable ${ADDRESSES.proxy}`),
      "worker-2": ["ip link set eth0 mtu 9000", "ip link set eth0 mtu 1500"],
      "infra-0": ["cd /etc/ssl; mv certs away; mkdir certs", "cd /etc/ssl; rm -r certs; mv away certs"],
    };
    let output;
    beforeAll(async () => {
      await addRecord(wildcard);
      for (const [name, [plant]] of Object.entries(CAUSES)) await onMachine(name, plant);
      ({ output } = await stack.with({ timeouts: { ssh: "10s" } }, () => stack.failingUp()));
      for (const [name, [, mend]] of Object.entries(CAUSES)) await onMachine(name, mend);
      await removeRecord(wildcard);
    });

    test.each([
      ["master-1", /A wildcard record answers for any name under the search domain lab\.corp\.example\.org/],
      ["master-2", /The etcd name etcd-1\.\S+ should resolve to 10\.0\.0\.26, but \S+ gives 10\.0\.0\.99/],
      ["worker-0", /The proxy proxy\.example\.net:8081 does not answer/],
      ["infra-0", /The registry quay\.io cannot be reached through the proxy/],
      ["worker-2", /Its MTU is 9000, but packets of that size do not reach master-0/],
    ])("%s: %s", async (name, cause) => {
      expect(output).toMatch(RegExp(`Failed on ${name}\\.${DOMAIN}: .*\\s+${cause.source}`));
      expect(await plays()).toEqual([]);
    });
  });
});

describe("the install", () => {
  test("it ends with every node Ready, through the load balancer and through the tunnel", async () => {
    await stack.up();
    const { consoleUrl, adminPassword } = await stack.outputs();
    expect([await nodes(), adminPassword]).toEqual([NODES, undefined]);
    expect(await run(["curl", "--silent", "--insecure", "--fail", consoleUrl])).toContain("router");
    expect(await ocThroughTunnel(stack, "get", "nodes")).toContain("infra-0");
    expect(await onBastion("oc get nodes")).toContain("infra-0");
    await expectReleasedUrns(stack);
  });

  test("every machine went out through Squid, and passwords reached it unchanged", async () => {
    const [{ address }, { providers, noProxy }] = [await machine("etcd-2"), await received("etcd-2")];
    expect(readFileSync(inLab("squid/upper/var/log/squid/access.log"), "utf8")).toMatch(
      RegExp(`${address} TCP_TUNNEL/200 .* vault.centos.org:443 lab`),
    );
    expect(providers).toMatchObject([{ ...LDAP, bindPassword: password("ldap") }]);
    expect(noProxy.split(",")).toEqual(expect.arrayContaining([address, ".svc", "172.30.0.1", `.${DOMAIN}`]));
  });

  test("BIND has a private and a public name for each machine, and etcd is open to the masters alone", async () => {
    const [etcd, bastion] = [await machine("etcd-0"), await machine("bastion")];
    expect(await Promise.all(["etcd-0", "etcd-0-pub", "master-int", "master", "any.apps"].map(published))).toEqual([
      ...[etcd.address, etcd.publicAddress, bastion.address, bastion.publicAddress, bastion.publicAddress],
    ]);
    const probe = `timeout 2 bash -c '</dev/tcp/${etcd.address}/2379' && echo open || echo closed`;
    expect([await onMachine("master-0", probe), await onMachine("worker-0", probe)]).toEqual(["open", "closed"]);
  });

  test("after a refresh the preview is empty", async () => {
    expect((await stack.preview("--refresh", "--expect-no-changes")).everyChange).toEqual([]);
  });
});

// The new master stays, as none can be removed.
scenario("scaling", () => {
  test("a master and a worker join by the scale-up playbooks, and no machine moves", async () => {
    const before = await placement();
    stack.set({ masters: { count: 4 }, workers: { count: 4 } });
    await stack.up();
    expect(await nodes()).toEqual([...NODES, "master-3", "worker-3"].sort());
    expect(await placement()).toMatchObject(before);
    const scaleUp = ["scaleup", "prerequisites", "deploy"];
    expect(await plays()).toEqual(["prerequisites", "deploy", ...scaleUp, ...scaleUp]);
    expect((await received("worker-3")).providers[0].bindPassword).toBe(password("ldap"));
    expect(await published("worker-3-pub")).toBe((await machine("worker-3")).publicAddress);
  });

  test("a worker that goes takes its records along", async () => {
    stack.set({ workers: { count: 3 } });
    await stack.up();
    expect(await nodes()).not.toContain("worker-3");
    expect([await published("worker-3"), await published("worker-3-pub")]).toEqual([undefined, undefined]);
  });

  endsOnEmptyPreview(stack);
});

scenario("leaks", () => {
  test("no secret shows anywhere", async () => {
    expect(await findLeaks(stack, [CANARY, "100%25%20", TSIG_SECRET], commandLines)).toEqual([]);
  });
});

scenario("destroy", () => {
  test("destroy leaves only the kept volume, and no record", async () => {
    const { nfsVolumeId } = await stack.outputs();
    await stack.destroy();
    expect(await leftovers()).toEqual([nfsVolumeId]);
    expect(await Promise.all(["master", "any.apps", "etcd-0", "master-0-pub"].map(published))).toEqual(
      Array(4).fill(undefined),
    );
  });
});
