// A RHEL bastion that serves DHCP in an existing network, and then a cluster behind existing DNS and load balancer.
import { Resolver } from "node:dns/promises";
import { readFileSync } from "node:fs";
import { addRecord, removeRecord } from "../../components/rfc2136";
import { askCloud } from "../../lab/cloud";
import { sharedFile } from "../../lab/faults";
import { TSIG_SECRET } from "../../lab/openstack";
import { ADDRESSES } from "../../lab/places";
import { exposure } from "./scenarios/bastion";
import { makeForeignRequests, pendingRequests } from "./scenarios/certificate-requests";
import { bootstrapDeletion, install, previewElsewhere } from "./scenarios/install";
import { existingServices } from "./scenarios/openstack-existing-services";
import { guards } from "./scenarios/openstack-guards";
import { multipath } from "./scenarios/openstack-multipath";
import { patching } from "./scenarios/security-updates";
import { validators } from "./scenarios/validators";
import { findLeaks, watchProcesses } from "./support/leaks";
import { inLongRun } from "./support/long";
import { fromNode, leftovers, machine, nodes, ocGet, onBastion, placement, server, world } from "./support/machines";
import { endsOnEmptyPreview, longScenario, scenario } from "./support/scenario";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(15 * MINUTES);

const stack = new Stack("powervc");
const commandLines = watchProcesses();
const companyDns = new Resolver();
companyDns.setServers([ADDRESSES.companyDns]);
const lookUp = (name) => companyDns.resolve4(`${name}.ocp.corp.example.org`).catch(() => []);
const subscriptions = () => readFileSync(sharedFile("subscriptions"), "utf8");

beforeAll(() => stack.set({ nfs: { onDestroy: "delete" }, backup: { onDestroy: "delete" } }));

scenario("dynamic-updates", () => {
  const key = { keyName: "update-key", keyAlgorithm: "hmac-sha256", keySecret: TSIG_SECRET };
  const name = "other.ocp.corp.example.org";
  const update = {
    server: ADDRESSES.companyDns,
    port: 53,
    zone: "corp.example.org",
    name,
    address: "192.0.2.7",
    ...key,
  };

  test("a record can be added twice, and someone else's is neither overwritten nor removed", async () => {
    await addRecord(update);
    await addRecord(update);
    await expect(addRecord({ ...update, address: "192.0.2.8" })).rejects.toThrow(/exists already with other data/);
    await removeRecord({ ...update, address: "192.0.2.8" });
    expect(await lookUp("other")).toEqual(["192.0.2.7"]);
    await removeRecord(update);
    expect(await lookUp("other")).toEqual([]);
    await expect(addRecord({ ...update, keySecret: undefined })).rejects.toThrow(/REFUSED/);
  });

  test("a key that the server rejects is reported before any resource", async () => {
    const { output, changes } = await stack.with({ dns: { rfc2136: { keyName: "other" } } }, () => stack.failingUp());
    expect([changes, output]).toEqual([
      [],
      expect.stringMatching(/dns\.rfc2136 +cannot update corp\.example\.org.*NOTAUTH/),
    ]);
  });
});

describe("the install", () => {
  install(stack);
  bootstrapDeletion(stack);
  inLongRun("elsewhere", () => previewElsewhere(stack));
  exposure();

  test("the nodes got their addresses and MTU from the bastion, whose DHCP has dropped the bootstrap node", async () => {
    expect((await machine("master-0")).address).toBe("10.30.0.20");
    const [{ mtu, addr_info }] = JSON.parse(
      await fromNode("worker-0", ["ip", "-4", "-json", "address", "show", "eth0"]),
    );
    expect([mtu, addr_info[0].local]).toEqual([1450, (await machine("worker-0")).address]);
    expect(await onBastion("ip -oneline link show eth0")).toContain("mtu 1450");
    expect(await onBastion("grep -c dhcp-host /etc/dnsmasq.conf")).toBe("5");
  });

  test("the data volume was found by its WWN", async () => {
    const { nfsVolumeId } = await stack.outputs();
    const { link } = (await world()).volumes.find(({ id }) => id === nfsVolumeId);
    expect(link).toMatch(/^wwn-0x60050768/);
    expect(await onBastion("findmnt -no SOURCE /srv/nfs")).toBe(await onBastion(`realpath /dev/disk/by-id/${link}`));
  });

  test("machines have the host group, and a copy of their flavor with the storage connectivity group", async () => {
    const { flavor, "OS-EXT-AZ:availability_zone": zone } = await server("worker-0");
    const { extra_specs } = await askCloud("get", `compute/flavors/${flavor.id}/os-extra_specs`);
    const group = stack.get("openstack").storageConnectivityGroup;
    expect([zone, extra_specs]).toEqual([
      "Default Group",
      { "powervm:proc_units": "0.5", "powervm:storage_connectivity_group": group },
    ]);
  });

  test("the bastion is registered, and the public records are on the company's server", async () => {
    expect(subscriptions()).toBe("register\n");
    expect([await lookUp("api"), await lookUp("any.apps"), await lookUp("api-int")]).toEqual([
      ["10.30.0.10"],
      ["10.30.0.10"],
      [],
    ]);
  });
});

scenario("security-updates", () => patching(stack));
longScenario("guards", () => guards(stack, expect.stringMatching(/^[0-9a-f-]{36}$/)));
scenario("validators", validators);
scenario("multipath", multipath);

// The new worker stays, like the data volumes, which no edit takes from a machine.
scenario("edits", () => {
  let foreign;
  const dataVolumes = async () => (await world()).volumes.filter(({ sizeGb }) => sizeGb === 3);

  test("adminCidrs that would lock Pulumi out are refused by the bastion", async () => {
    const { output } = await stack.with({ adminCidrs: [ADDRESSES.stranger] }, () => stack.failingUp());
    expect(output).toContain(`adminCidrs would lock out this update, which comes from ${ADDRESSES.operator}`);
  });

  test("a new worker gets the bootstrap node's old address, its name and RMC, and every worker its data volume", async () => {
    const before = await placement();
    foreign = await makeForeignRequests("ocp.corp.example.org");
    stack.set({
      network: { addresses: { "worker-2": (await stack.outputs()).__state.installation.bootstrapAddress } },
    });
    stack.set({ workers: { count: 3, dataVolumes: { sizeGb: 3, type: "silver", onDestroy: "delete" } } });
    await stack.up();
    expect(await nodes()).toEqual(["master-0", "master-1", "master-2", "worker-0", "worker-1", "worker-2"]);
    expect(await placement()).toMatchObject(before);
    expect((await ocGet("daemonset", "powervm-rmc", "--namespace=powervm-rmc")).status.numberReady).toBe(6);
    const workers = await Promise.all([0, 1, 2].map((index) => machine(`worker-${index}`)));
    expect((await dataVolumes()).map((volume) => volume.machine).sort()).toEqual(workers.map(({ id }) => id).sort());
  });

  test("that worker has joined, while requests that are not from our machines stay pending", async () => {
    expect(await pendingRequests()).toEqual(foreign);
  });

  endsOnEmptyPreview(stack);
});

scenario("leaks", () => {
  test("neither the activation key nor the DNS key shows anywhere", async () => {
    expect(await findLeaks(stack, ["the-lab's-key", TSIG_SECRET], commandLines)).toEqual([]);
  });
});

scenario("destroy", () => {
  test("destroy releases the subscription, removes the records, and leaves nothing", async () => {
    await stack.destroy();
    expect([subscriptions(), await lookUp("api"), await leftovers()]).toEqual(["register\nunregister\n", [], []]);
  });
});

longScenario("existing-services", () => existingServices(stack));
