// A single master behind the company's DNS server and load balancer.
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";
import { askCloud } from "../../../lab/cloud";
import { setFault } from "../../../lab/faults";
import { ADDRESSES } from "../../../lab/places";
import { SERVICES } from "../../../model/plan/ports";
import { leftovers, machine, nodes, onBastion, placement, world } from "../support/machines";
import { destroyIfPresent } from "./destroy";

const FIXED = { bastion: "10.30.0.10", bootstrap: "10.30.0.19", "master-0": "10.30.0.20" };

/** Passes each connection to the first member that takes it. */
function balance(port) {
  return createServer(async (client) => {
    client.on("error", () => {});
    for (const host of [FIXED["master-0"], FIXED.bootstrap]) {
      const member = connect({ host, port });
      const taken = await once(member, "connect", { signal: AbortSignal.timeout(1000) }).catch(() => false);
      if (taken) return pipeline(client, member, client, () => {});
      member.on("error", () => {}).destroy();
    }
    client.destroy();
  }).listen(port, ADDRESSES.loadBalancer);
}

export function existingServices(stack) {
  let balancers;
  beforeAll(async () => {
    await destroyIfPresent(stack);
    balancers = SERVICES.map(({ port }) => balance(port));
    stack.set({
      dns: undefined,
      workers: undefined,
      bastion: { subscription: undefined },
      network: { addresses: undefined },
    });
    stack.set({
      baseDomain: "open.example.org",
      bastion: { subscription: { username: "lab" } },
      dns: { servers: ADDRESSES.companyDns, rfc2136: { server: ADDRESSES.companyDns } },
      loadBalancer: { address: ADDRESSES.loadBalancer },
      masters: { count: 1, dataVolumes: { sizeGb: 3, onDestroy: "delete" } },
      workers: { count: 0 },
      network: { addresses: FIXED, resolvers: undefined },
      openstack: { portType: "sriov", sriovVfs: 2, storageConnectivityGroup: undefined },
    });
    await stack.setSecret("bastion.subscription.password", "the lab's password");
  });
  afterAll(() => balancers.forEach((balancer) => balancer.close()));

  test("a reinstall rebuilds the nodes on their ports, and the cluster comes up behind them", async () => {
    setFault("bootstrap-fails", true);
    await stack.with({ timeouts: { bootstrap: "1s" } }, () => stack.failingUp());
    setFault("bootstrap-fails", false);
    const before = await placement();
    stack.set({ reinstall: 1 });
    await stack.up();
    const [after, { apiUrl, dnsRecords }] = [await placement(), await stack.outputs()];
    expect(Object.keys(after).filter((name) => after[name] === before[name])).toEqual(["ocp-bastion"]);
    expect([await nodes(), apiUrl, dnsRecords]).toEqual([["master-0"], "https://api.ocp.open.example.org:6443", []]);
    expect((await world()).volumes.find(({ sizeGb }) => sizeGb === 3).machine).toBe((await machine("master-0")).id);
  });

  test("the bastion runs neither DNS nor a load balancer, and the records were taken unsigned", async () => {
    expect(await onBastion("command -v named haproxy", { reject: false })).toBe("");
    expect((await lookup("api-int.ocp.open.example.org", 4)).address).toBe(ADDRESSES.loadBalancer);
    expect((await lookup("master-0.ocp.open.example.org", 4)).address).toBe(FIXED["master-0"]);
  });

  test("Neutron has the SR-IOV profile", async () => {
    const { ports } = await askCloud("get", "network/v2.0/ports");
    const profile = ports.find(({ name }) => name === "ocp-master-0")["binding:profile"];
    expect(profile).toEqual({ capacity: 0.02, vlan_type: "allowed", vnic_required_vfs: 2 });
  });

  test("with the bastion dead, destroy says that it skipped the subscription, and leaves nothing", async () => {
    await onBastion("ip link set eth0 down");
    expect((await stack.destroy()).output).toMatch(/Skipped "sudo -n subscription-manager unregister" on the bastion/);
    expect(await leftovers()).toEqual([]);
    await expect(lookup("master-0.ocp.open.example.org", 4)).rejects.toThrow(/ENOTFOUND/);
  });
}
