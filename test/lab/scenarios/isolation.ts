// No pod runs in the lab, so these judge the objects that a real API server has accepted, and the export itself.
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { networkDefinitions } from "../../../lab/openshift/operators/network";
import { CHECKOUT, inLab } from "../../../lab/places";
import { run } from "../../../lab/shell";
import { fromNode, machine, oc, ocCreate, ocGet, onBastion, writeToExport } from "../support/machines";
import { endsOnEmptyPreview } from "../support/scenario";

const POLICY = "shiftyard-private-ports";

/** Those of the ports that the cluster's policy closes to every pod. */
export async function closedToPods(address, protocol, ports) {
  const { subject, egress } = (await ocGet("adminnetworkpolicy", POLICY)).spec;
  expect(subject).toEqual({ namespaces: {} });
  const ranges = egress
    .filter(({ action, to }) => action === "Deny" && to[0].networks.includes(`${address}/32`))
    .flatMap((rule) => rule.ports)
    .map(({ portRange, portNumber }) => portRange ?? { ...portNumber, start: portNumber.port, end: portNumber.port });
  return ports.filter((port) =>
    ranges.some((one) => one.protocol === protocol && one.start <= port && port <= one.end),
  );
}

/** The step's program, run without an update. */
async function runProgram(servers) {
  const cwd = mkdtempSync(inLab("tmp", "isolation-"));
  mkdirSync(join(cwd, "auth"));
  symlinkSync(process.env.KUBECONFIG, join(cwd, "auth/kubeconfig"));
  writeFileSync(join(cwd, "vars.json"), JSON.stringify({ paths: { install: cwd }, servers }));
  const program = join(CHECKOUT, "ansible/programs/isolation.py");
  return run(["python3", "-B", program], { cwd, env: { STEP_DEADLINE: "30" }, timeout: 120_000 });
}

function offerEndpoints(subset) {
  const endpoints = { apiVersion: "v1", kind: "Endpoints", metadata: { name: "detour" }, subsets: subset && [subset] };
  return oc(["create", "--dry-run=server", "--filename=-"], { input: JSON.stringify(endpoints) });
}

export function isolation() {
  test("pods are kept from the bastion's private ports, and from no other", async () => {
    const { address } = await machine("bastion");
    const ports = [22, 53, 80, 443, 2049, 3128, 5000, 6443, 8080, 22623];
    expect(await closedToPods(address, "TCP", ports)).toEqual([22, 2049, 8080, 22623]);
    expect(await closedToPods(address, "UDP", [53, 123, 2049])).toEqual([123, 2049]);
    expect(await closedToPods((await machine("master-0")).address, "TCP", ports)).toEqual([]);
  });

  test("no service can lead to those ports", async () => {
    const { address: ip } = await machine("bastion");
    const refusal = /Only the nodes may reach/;
    await expect(offerEndpoints({ addresses: [{ ip }], ports: [{ port: 2049 }] })).rejects.toThrow(refusal);
    await expect(offerEndpoints({ notReadyAddresses: [{ ip }], ports: [{ port: 8080 }] })).rejects.toThrow(refusal);
    await offerEndpoints({ addresses: [{ ip }], ports: [{ port: 5000 }] });
    await offerEndpoints({ addresses: [{ ip: "10.128.0.9" }], ports: [{ port: 8080 }] });
    await offerEndpoints({ addresses: [{ ip: "10.128.0.9" }] });
    await offerEndpoints(undefined);
  });

  test("the export takes root for nobody, and refuses a client that is no part of a node's kernel or root", async () => {
    await writeToExport("from-root", "text");
    expect(await onBastion("stat -c %u /srv/nfs/volumes/from-root; rm /srv/nfs/volumes/from-root")).toBe("65534");
    const list = ["nfs-ls", `nfs://${(await machine("bastion")).address}/srv/nfs/volumes?version=4`];
    await fromNode("master-0", list, { timeout: 15_000 });
    const asUser = ["setpriv", "--reuid=1000", "--regid=1000", "--clear-groups", ...list];
    await expect(fromNode("master-0", asUser, { timeout: 15_000 })).rejects.toThrow(
      /NFS4ERR_(PERM|ACCESS|NOENT)|denied/i,
    );
  });

  test("a release without that policy gets a firewall in each project, and keeps the administrator's rules", async () => {
    const { spec } = await ocGet("adminnetworkpolicy", POLICY);
    const { address } = await machine("bastion");
    const ports = [22, 2049, 8080, 22623];
    const ranges = spec.egress[0].ports.map(({ portRange }) => portRange);
    const servers = [{ name: "bastion", hosts: [address], ranges, ports }];
    const denial = {
      type: "Deny",
      to: { cidrSelector: `${address}/32` },
      ports: ports.map((port) => ({ protocol: "TCP", port })),
    };
    const own = { type: "Allow", to: { cidrSelector: "0.0.0.0/0" } };
    const metadata = { name: "default", namespace: "default" };
    await ocCreate({ apiVersion: "k8s.ovn.org/v1", kind: "EgressFirewall", metadata, spec: { egress: [own] } });
    await oc(["create", "namespace", "tenant"]);
    await oc(["delete", "customresourcedefinition", "adminnetworkpolicies.policy.networking.k8s.io"]);
    try {
      await runProgram(servers);
      await runProgram(servers);
      const rulesIn = async (namespace) => (await ocGet("egressfirewall", "default", "-n", namespace)).spec.egress;
      expect([await rulesIn("default"), await rulesIn("tenant")]).toEqual([[denial, own], [denial]]);
      const { name } = (await ocGet("projects.config.openshift.io", "cluster")).spec.projectRequestTemplate;
      const { objects } = await ocGet("templates.template.openshift.io", name, "-n", "openshift-config");
      expect(objects.map(({ kind }) => kind)).toEqual(["Project", "EgressFirewall", "RoleBinding"]);
      expect(objects[1].spec.egress).toEqual([denial]);
    } finally {
      const [definition] = networkDefinitions("4.16.0");
      await ocCreate({ apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", ...definition });
      await runProgram(servers);
    }
    expect((await ocGet("adminnetworkpolicy", POLICY)).spec.egress[0]).toEqual(spec.egress[0]);
  });
}

export function rootSquash(stack) {
  const option = async () => /\b(no_)?root_squash/.exec(await onBastion("cat /var/lib/nfs/etab"))[0];

  test("the setting gives root back, and without it root stays for as long as a claim has its files", async () => {
    await stack.with({ nfs: { rootSquash: false } }, () => stack.up());
    await writeToExport("from-root", "text");
    expect(await onBastion("stat -c %u /srv/nfs/volumes/from-root")).toBe("0");
    await stack.up();
    expect(await option()).toBe("no_root_squash");
  });

  endsOnEmptyPreview(stack);
}
