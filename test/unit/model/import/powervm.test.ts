import { imported } from "../../../support/imports";

const tfvars = (values) => imported({ "var.tfvars.json": JSON.stringify({ network_name: "vlan", ...values }) });

const MAKERS = "https://mirror.openshift.com/pub/openshift-v4/ppc64le/clients/ocp";
const OWN = "http://10.4.5.6/files";
const IMAGE = "quay.io/openshift-release-dev/ocp-release";
const tarball = (folder, name = "openshift-install-linux") => ({
  openshift_install_tarball: `${folder}/${name}.tar.gz`,
});

describe("the release", () => {
  test.each([
    [tarball(`${MAKERS}/4.18.3`), "4.18.3"],
    [tarball(`${MAKERS}/4.19.0-rc.2`), "4.19.0-rc.2"],
    [tarball(`${MAKERS}/stable`, "openshift-install-linux-4.18.3"), "4.18.3"],
    [{ release_image_override: `${IMAGE}:4.18.5-ppc64le` }, "4.18.5"],
    [
      { release_image_override: `${IMAGE}:4.18.5`, enable_local_registry: true, ocp_release_tag: "4.18.6-multi" },
      "4.18.6",
    ],
    [{ enable_local_registry: true }, "4.4.9"],
    [{ ocp_release_tag: "4.18.6-ppc64le" }, "4.17.1"],
    [{ upgrade_version: "4.18.7" }, "4.18.7"],
    [{ upgrade_version: "4.18.7", upgrade_image: `${IMAGE}:4.18.8-ppc64le` }, "4.18.8"],
    [{ eus_upgrade_version: "4.18.1" }, "4.17.1"],
    [{ eus_upgrade_version: "4.18.1", eus_upgrade_channel: "stable-4.18", upgrade_version: "4.19.2" }, "4.19.2"],
  ])("of %j is %s", async (values, version) => {
    expect((await tfvars({ ...tarball(`${MAKERS}/4.17.1`), ...values })).settings.version).toBe(version);
  });

  test.each([
    [tarball(`${MAKERS}-dev-preview/4.18.0-0.nightly-ppc64le-2024-11-05-101500`), "nightly build"],
    [tarball(`${MAKERS}/4.18.0-0.ci-2024-11-05-101500`), "CI build"],
    [tarball(`${OWN}/4.18.3-patched`), "suffix"],
    [tarball(`${OWN}/4.18.3`, "openshift-install-linux-4.18.4"), "two releases"],
    [tarball(`${MAKERS}/stable-4.18`), "no exact release"],
    [{ release_image_override: `${IMAGE}@sha256:${"a".repeat(64)}` }, "no exact release"],
    [{ release_image_override: "registry.example.com:5000/mine:4.18.3" }, "only suggests"],
    [{ enable_local_registry: true, ocp_release_tag: "4.18.0-0.nightly-ppc64le-2024-11-05-101500" }, "nightly build"],
    [{ upgrade_version: "4.18.7", upgrade_image: `${IMAGE}@sha256:${"a".repeat(64)}` }, "upgrade_image"],
    [{ eus_upgrade_channel: "eus-4.20", eus_upgrade_version: "4.19.1" }, "newest release"],
  ])("of %j is left to fill in", async (values, reason) => {
    const { settings, hintFor } = await tfvars({ ...tarball(`${MAKERS}/4.17.1`), ...values });
    expect(settings.version).toBe("FILL_IN");
    expect(hintFor("version")).toContain(reason);
  });

  test("names the variable that won", async () => {
    const { noteOn } = await tfvars({ ...tarball(`${MAKERS}/4.17.1`), upgrade_version: "4.18.7" });
    expect(noteOn("openshift_install_tarball")).toMatchObject({
      kind: "left out",
      text: "upgrade_version decided the release.",
    });
  });

  test.each([
    [tarball(`${OWN}/4.18.3`), `${OWN}/4.18.3`],
    [tarball(OWN), OWN],
    [{ ...tarball(`${OWN}/4.18.3`), upgrade_version: "4.18.7" }, "FILL_IN"],
    [tarball(`${OWN}/4.18.0-0.nightly-2024-11-05-101500`), "FILL_IN"],
  ])("of %j is downloaded from %s", async (values, folder) => {
    expect((await tfvars(values)).settings.downloadUrl).toBe(folder);
  });

  test("has a channel only after an upgrade", async () => {
    const channel = { upgrade_channel: "fast-4.18" };
    expect((await tfvars(channel)).settings.upgrade).toBeUndefined();
    expect((await tfvars({ ...channel, upgrade_version: "4.18.7" })).settings.upgrade).toEqual({
      channel: "fast-4.18",
    });
  });
});

test("only the addresses that a machine took are carried", async () => {
  const { settings, noteOn } = await tfvars({
    bastion: { count: 1, fixed_ips: ["10.0.0.2", "10.0.0.3"] },
    bootstrap: { fixed_ips: ["10.0.0.4", "10.0.0.5"] },
    worker: { count: 1, fixed_ips: ["10.0.0.6", "10.0.0.7"] },
  });
  expect(settings.network.addresses).toEqual({ bootstrap: "10.0.0.4", "worker-0": "10.0.0.6" });
  expect(noteOn("bastion.fixed_ips").kind).toBe("left out");
});

test("the masters do not get the workers' image", async () => {
  const { settings } = await tfvars({ master: { image_id: "<image>" }, worker: { image_id: "old-rhcos" } });
  expect(settings.coreosImage).toBe("FILL_IN");
});

test("a role's empty zone beats that of all machines", async () => {
  const { settings } = await tfvars({ openstack_availability_zone: "a", master: { availability_zone: "" } });
  expect(settings).toMatchObject({ zones: ["a"], masters: { zones: ["FILL_IN"] } });
});

test.each([
  [{ network_type: "sriov", sriov_capacity: 0.2 }, { openstack: { portType: "sea" } }],
  [{ storage_type: "NFS", volume_size: 500 }, { nfs: { enabled: false } }],
  [{ storage_type: "", volume_size: 500 }, { nfs: { enabled: false } }],
])("a word counts only as the module compares it: %j", async (values, expected) => {
  const { settings } = await tfvars(values);
  expect(settings).toMatchObject(expected);
  expect([settings.openstack.sriovCapacity, settings.nfs?.sizeGb]).toEqual([undefined, undefined]);
});

test.each([
  [{ cni_network_provider: "OpenshiftSDN" }, "to OVN-Kubernetes"],
  [{ sysctl_tuned_options: true, sysctl_options: ["a.b=1"], match_array: "- label: db" }, "every node"],
  [{ ext_dns: "192.0.2.53" }, "loadBalancer.address"],
])("what changes with %j is said", async (values, difference) => {
  expect((await tfvars(values)).differences).toEqual([expect.stringContaining(difference)]);
});

test("what works only together is left out alone", async () => {
  const { settings, noteOn } = await tfvars({ sysctl_tuned_options: true, proxy: { server: "p", password: "hush" } });
  expect(settings.nodes.sysctls).toBeUndefined();
  expect(noteOn("proxy.password").kind).toBe("left out");
});

test.each([
  ["203.0.113.10.sslip.io", "sslip.io"],
  ["xip.io", "nip.io"],
  ["turnip.io", "turnip.io"],
])("the domain %s becomes %s", async (domain, baseDomain) => {
  expect((await tfvars({ cluster_domain: domain })).settings.baseDomain).toBe(baseDomain);
});

test("an expression for a whole map or a switch is left to fill in", async () => {
  const { settings } = await imported({
    "main.tf": `module "ocp" {
      source         = "github.com/ocp-power-automation/ocp4-upi-powervm"
      worker         = merge(var.node, { count = 4 })
      fips_compliant = var.level > 1
    }`,
  });
  expect(settings).toMatchObject({ workers: { count: "FILL_IN", size: "FILL_IN" }, nodes: { fips: "FILL_IN" } });
});
