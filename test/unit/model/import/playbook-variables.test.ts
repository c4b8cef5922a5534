import { errorsOnceFilledIn, imported } from "../../../support/imports";

const role = (name) => `node-role.kubernetes.io/${name}=true`;
const REGISTRY = "openshift_hosted_registry_storage_";
const NODES =
  "m1 openshift_node_group_name=node-config-master-infra\nn[1:2] openshift_node_group_name=node-config-compute";
const BASE = {
  openshift_deployment_type: "origin",
  openshift_cloudprovider_kind: "aws",
  openshift_master_default_subdomain: "apps.shop.example.com",
};
const ENTERPRISE = { openshift_deployment_type: "openshift-enterprise" };
const HTPASSWD = { name: "local", kind: "HTPasswdPasswordIdentityProvider" };
const LDAP = { name: "ldap", kind: "LDAPPasswordIdentityProvider", url: "ldaps://a", attributes: { id: ["dn"] } };

/** Imports an inventory with these variables and this text of its nodes. */
async function inventory(variables, nodes = NODES) {
  const result = await imported({
    hosts: `[masters]\nm1\n[nodes]\n${nodes}\n`,
    "OSEv3.yml": JSON.stringify({ ...BASE, ...variables }),
  });
  return { ...result, variables: result.settings.openshift3.variables ?? {} };
}

const provisioner = (variables) =>
  imported({
    "all.yml": Object.entries(variables)
      .map(
        ([name, value]) =>
          `${name.startsWith("openshift_") ? "" : "openshift_openstack_"}${name}: ${JSON.stringify(value)}`,
      )
      .join("\n"),
  });

describe("the domain", () => {
  test.each([
    ["apps.shop.example.com", "shop", "example.com"],
    ["Apps.Shop.example.co.uk.", "shop", "example.co.uk"],
    ["apps.example.com", "FILL_IN", "example.com"],
    ["apps.example.co.uk", "FILL_IN", "example.co.uk"],
    ["cloudapps.corp.example.com", "FILL_IN", "corp.example.com"],
    ["example.com", "FILL_IN", "example.com"],
    ["apps.local", "FILL_IN", "FILL_IN"],
    ["apps.203.0.113.10.nip.io", "FILL_IN", "FILL_IN"],
    ["203.0.113.10.nip.io", "FILL_IN", "FILL_IN"],
    ["apps.203.0.113.10.xip.io", "FILL_IN", "FILL_IN"],
  ])("of the routes, %s, gives %s and %s", async (subdomain, name, baseDomain) => {
    const result = await inventory({ openshift_master_default_subdomain: subdomain });
    expect(result.settings).toMatchObject({ name, baseDomain });
    if (name === "FILL_IN")
      expect(result.hintFor("name")).toMatch(/\.io$/.test(subdomain) ? /nip\.io/ : /names no cluster/);
  });

  test.each([
    [{ clusterid: "", public_dns_domain: "example.com" }, "FILL_IN", "example.com"],
    [{ clusterid: "lab", public_dns_domain: "internal" }, "lab", "internal"],
    [{ clusterid: "lab", public_dns_domain: "192.0.2.1.nip.io" }, "FILL_IN", "FILL_IN"],
    [{ clusterid: "lab", full_dns_domain: "prod.example.net" }, "prod", "example.net"],
  ])("of the provisioner, %j, gives %s and %s", async (variables, name, baseDomain) => {
    expect((await provisioner(variables)).settings).toMatchObject({ name, baseDomain });
  });
});

test("a dns_name of tf-openshift-3.11 that names no cluster is the base domain", async () => {
  const { settings } = await imported({ "a.tfvars": 'dns_name = "example.com"\nname = "shop"\nmasters_count = 1' });
  expect(settings).toMatchObject({ name: "shop", baseDomain: "example.com" });
});

describe("nodes", () => {
  const EDITS = [{ key: "kubeletArguments.max-pods", value: ["40"] }];
  const openshift_node_groups = [
    { name: "control", labels: [role("master")] },
    { name: "edge", labels: [role("infra"), "zone=dmz"] },
    { name: "apps-near-infra", labels: [role("compute"), "tier=web", "disk=ssd"], edits: EDITS },
    { name: "big", labels: [role("compute"), "tier=web"], edits: EDITS },
  ];
  const CUSTOM = ["m1=control", "e[1:2]=edge", "a[1:3]=apps-near-infra"]
    .join("\n")
    .replaceAll("=", " openshift_node_group_name=");
  const LABELLED = `m1\ni1 openshift_node_labels="{'region': 'infra'}"\nn[1:2] openshift_node_labels="{'region': 'primary'}"`;
  const counts = ({ settings }) => [settings.infra.count, settings.workers.count];

  test("get their pool from their group's labels, and keep its other labels and its edits", async () => {
    const result = await inventory({ openshift_node_groups, openshift_hosted_router_selector: "zone=dmz" }, CUSTOM);
    expect(counts(result)).toEqual([2, 3]);
    expect(result.variables).toMatchObject({
      openshift_hosted_router_selector: "zone=dmz",
      openshift_node_groups: [
        { name: "node-config-master", labels: [role("master")] },
        { name: "node-config-infra", labels: [role("infra"), "zone=dmz"] },
        { name: "node-config-compute", labels: [role("compute"), "tier=web", "disk=ssd"], edits: EDITS },
        { name: "big" },
      ],
    });
    expect(errorsOnceFilledIn(result)).toEqual([]);
  });

  test("of several groups keep what those share, and a selector for the rest gets the role's label", async () => {
    const variables = { openshift_node_groups, osm_default_node_selector: "disk=ssd" };
    const result = await inventory(variables, `${CUSTOM}\nb1 openshift_node_group_name=big`);
    expect(result.variables.openshift_node_groups[2]).toMatchObject({
      labels: [role("compute"), "tier=web"],
      edits: EDITS,
    });
    expect(result.variables.osm_default_node_selector).toBe(role("compute"));
    expect(result.differences.join()).toMatch(/workers had several node groups/);
  });

  test("that were all in one group get the groups that shiftyard uses", async () => {
    const all = { name: "node-config-all-in-one", labels: ["master", "infra", "compute"].map(role) };
    const result = await inventory({ openshift_node_groups: [all], openshift_node_group_name: all.name }, "m1\nn[1:2]");
    expect(counts(result)).toEqual([0, 2]);
    expect(result.variables.openshift_node_groups).toMatchObject([
      { name: "node-config-master-infra", labels: [role("master"), role("infra")] },
      { name: "node-config-compute", labels: [role("compute")] },
    ]);
    expect(errorsOnceFilledIn(result)).toEqual([]);
  });

  test("in a group that the files do not define are not counted by its name", async () => {
    const result = await inventory({}, `${NODES}\ne1 openshift_node_group_name=my-infra`);
    expect(counts(result)).toEqual(["FILL_IN", "FILL_IN"]);
    expect(result.hintFor("workers.count")).toMatch(/^2 for certain.* 1 more/);
  });

  test("take their group as in Ansible: from the deepest group that has them, whether it is under nodes or not", async () => {
    const vars = (name, group) => `[${name}:vars]\nopenshift_node_group_name=node-config-${group}`;
    const text = [
      "m1\nn[1:4]",
      "[routers]\nn[1:2]",
      "[dmz:children]\nrouters",
      vars("routers", "infra"),
      vars("nodes", "compute"),
    ];
    expect(counts(await inventory({}, text.join("\n")))).toEqual([2, 2]);
  });

  test("take their group from group_vars before a deeper group of the inventory", async () => {
    const result = await imported({
      hosts:
        "[masters]\nm1\n[nodes:children]\napps\n[apps]\nn1\n[apps:vars]\nopenshift_node_group_name=node-config-infra",
      "group_vars/nodes.yml": "openshift_node_group_name: node-config-compute",
    });
    expect(counts(result)).toEqual([0, 1]);
  });

  test("that are all infra nodes leave the workers to be filled in", async () => {
    expect(counts(await inventory({}, "m1\ni1 openshift_node_group_name=node-config-infra"))).toEqual([1, "FILL_IN"]);
  });

  test("with a label that only mentions infra are workers", async () => {
    expect(counts(await inventory({}, `m1\nn1 openshift_node_labels="{'owner': 'infra-team'}"`))).toEqual([0, 1]);
  });

  test("lose the labels of 3.9, whose selectors become role labels", async () => {
    const result = await inventory(
      {
        osm_default_node_selector: "region=primary",
        openshift_hosted_router_selector: "region=infra",
        openshift_router_selector: "region=primary",
        openshift_logging_es_nodeselector: '{"region": "infra"}',
        openshift_hosted_registry_selector: "region=nowhere",
        openshift_console_nodeselector: { "kubernetes.io/hostname": "m1" },
      },
      LABELLED,
    );
    expect(counts(result)).toEqual([1, 2]);
    expect(result.variables).toEqual({
      osm_default_node_selector: role("compute"),
      openshift_hosted_router_selector: role("infra"),
      openshift_logging_es_nodeselector: { "node-role.kubernetes.io/infra": "true" },
    });
    expect(errorsOnceFilledIn(result)).toEqual([]);
  });

  test("in the groups for CRI-O keep it", async () => {
    const result = await inventory({ openshift_use_crio_only: true }, NODES.replace(/node-config-\S+/g, "$&-crio"));
    expect(result.variables.openshift_use_crio).toBe(true);
    expect(result.variables.openshift_node_groups[1].edits).toContainEqual({
      key: "kubeletArguments.container-runtime",
      value: ["remote"],
    });
    expect(errorsOnceFilledIn(result)).toEqual([]);
  });

  test("of the provisioner keep the edits of the groups that it names", async () => {
    const { settings } = await provisioner({ num_nodes: 2, compute_group_name: "big", openshift_node_groups });
    expect(settings.openshift3.variables.openshift_node_groups[2]).toMatchObject({
      name: "node-config-compute",
      edits: EDITS,
    });
  });

  test("of etcd keep their number if only some were masters", async () => {
    expect((await inventory({}, `${NODES}\n[etcd]\nm1\ne[1:2]`)).settings.etcd.count).toBe(3);
  });
});

test.each([
  [
    "Calico",
    {
      os_sdn_network_plugin_name: "cni",
      openshift_use_calico: true,
      openshift_use_openshift_sdn: false,
      calico_ipv4pool_ipip: "always",
    },
  ],
  ["Flannel", { openshift_use_flannel: "true", openshift_use_openshift_sdn: false, flannel_interface: "eth1" }],
  ["Nuage", { os_sdn_network_plugin_name: "nuage/vsp-openshift", openshift_use_nuage: true }],
  [
    "removed variables",
    { openshift_node_kubelet_args: { a: ["1"] }, openshift_set_node_ip: true, openshift_hosted_metrics_deploy: true },
  ],
  [
    "vSphere",
    {
      openshift_cloudprovider_kind: "vsphere",
      openshift_cloudprovider_vsphere_host: "a",
      openshift_storageclass_name: "b",
      [`${REGISTRY}kind`]: "vsphere",
      [`${REGISTRY}volume_size`]: "9Gi",
      openshift_metrics_storage_kind: "dynamic",
    },
  ],
  [
    "claims on GlusterFS",
    {
      openshift_logging_es_pvc_storage_class_name: "glusterfs-storage-block",
      openshift_logging_es_pvc_dynamic: true,
      openshift_logging_es_pvc_size: "9Gi",
    },
  ],
  [
    "the broker's volume on the group nfs",
    { openshift_hosted_etcd_storage_kind: "nfs", openshift_hosted_etcd_storage_volume_name: "a" },
  ],
  [
    "a bucket with a key file",
    { [`${REGISTRY}kind`]: "object", [`${REGISTRY}provider`]: "gcs", [`${REGISTRY}gcs_keyfile`]: "k.json" },
  ],
  [
    "certificates",
    {
      openshift_master_named_certificates: [{ certfile: "a" }],
      openshift_master_overwrite_named_certificates: true,
      openshift_hosted_registry_routetermination: "reencrypt",
      openshift_hosted_registry_routecertificates: { certfile: "a" },
    },
  ],
  ["routers with labels that are gone", { openshift_hosted_routers: [{ name: "a", selector: "type=edge" }] }],
  ["the old machines' disks", { container_runtime_docker_storage_setup_device: "/dev/xvdb" }],
])("%s: all variables are left out together", async (_, variables) => {
  const result = await inventory(variables);
  expect(Object.keys(variables).filter((name) => result.noteOn(name).kind !== "left out")).toEqual([]);
  expect(result.variables).toEqual({});
  expect(errorsOnceFilledIn(result, { cloud: "aws" })).toEqual([]);
});

test("the notes name a change of plugin, and what replaces a removed variable", async () => {
  const { differences, noteOn } = await inventory({
    openshift_use_calico: true,
    openshift_hosted_metrics_deploy: true,
  });
  expect(differences.join()).toMatch(/takes the place of the plugin calico/);
  expect(noteOn("openshift_hosted_metrics_deploy").text).toMatch(/Use openshift3\.metrics/);
});

test.each([
  [{ [`${REGISTRY}kind`]: "nfs", [`${REGISTRY}host`]: "filer" }, { [`${REGISTRY}nfs_directory`]: "/exports" }],
  [{ openshift_hosted_etcd_storage_kind: "dynamic" }, { openshift_hosted_etcd_storage_kind: "dynamic" }],
  [{ openshift_node_open_ports: '[{"port": "1/tcp"}]' }, { openshift_node_open_ports: [{ port: "1/tcp" }] }],
  [{ oreg_url: "r.example.com/o-${component}:v3.11" }, { oreg_url: "r.example.com/o-${component}:${version}" }],
  [
    { openshift_master_audit_config: { enabled: true, policyFile: "/a" } },
    { openshift_master_audit_config: { enabled: true } },
  ],
  [
    { openshift_master_identity_providers: [LDAP], openshift_master_ldap_ca_file: "ca.crt" },
    { openshift_master_ldap_ca: "FILL_IN" },
  ],
])("%j is carried with %j", async (given, wanted) => {
  const result = await inventory(given);
  for (const [name, value] of Object.entries(wanted)) expect(result.variables[name]).toEqual(value);
  expect(errorsOnceFilledIn(result, { "openshift3.variables.openshift_master_ldap_ca": "text" })).toEqual([]);
});

test("OpenStack's cloud provider asks for the login that was in a file", async () => {
  const given = {
    openshift_cloudprovider_kind: "openstack",
    openshift_cloudprovider_openstack_conf_file: "cloud.conf",
  };
  const names = Object.keys((await inventory(given)).variables).map((name) =>
    name.replace(/.*provider_(openstack_)?/, ""),
  );
  expect(names).toEqual(["kind", "auth_url", "username", "password", "tenant_name"]);
});

test.each([
  [{ openshift_master_identity_providers: [HTPASSWD, LDAP], openshift_master_htpasswd_file: "users" }],
  [
    {
      openshift_master_identity_providers: [{ ...HTPASSWD, filename: "/etc/users" }],
      openshift_master_manage_htpasswd: false,
    },
  ],
])("the users of %j must be filled in", async (given) => {
  const result = await inventory(given);
  expect(result.hintFor("openshift3.users")).toMatch(/pulumi config set --secret/);
  expect(result.problems).toEqual([]);
  expect(errorsOnceFilledIn(result)).toEqual(["openshift3.users is yet to be filled in."]);
  expect(errorsOnceFilledIn(result, { "openshift3.users": { jo: { secure: "v1:sealed" } } })).toEqual([]);
});

test.each([
  [{ deployment_type: "openshift-enterprise" }, "deployment_type", { openshift3: { type: "origin" } }],
  [
    { ...ENTERPRISE, openshift_image_tag: "v3.11.784", openshift_pkg_version: "-3.11.570" },
    "openshift_pkg_version",
    { version: "3.11.784" },
  ],
  [
    { openshift_cluster_network_cidr: "10.8.0.0/14", osm_cluster_network_cidr: "10.4.0.0/14" },
    "osm_cluster_network_cidr",
    { network: { podCidr: "10.8.0.0/14" } },
  ],
  [
    { openshift_master_portal_net: "10.8.0.0/16", openshift_portal_net: "10.4.0.0/16" },
    "openshift_master_portal_net",
    { network: { serviceCidr: "10.4.0.0/16" } },
  ],
  [
    { openshift_master_htpasswd_file: "a", openshift_master_htpasswd_users: { jo: "x" } },
    "openshift_master_htpasswd_file",
    { openshift3: { users: { jo: "FILL_IN" } } },
  ],
])("of %j, %s loses as in the playbooks", async (given, loser, settings) => {
  const result = await inventory(given);
  expect(result.settings).toMatchObject(settings);
  expect(result.noteOn(loser)).toMatchObject({ kind: "left out", text: expect.stringMatching(/ wins\.$/) });
});

test.each([
  [{ default_image_name: "centos", master_image: "rhel" }, "default_image_name", { openshift3: { image: "rhel" } }],
  [{ default_image_name: "centos", node_image: "rhel" }, "node_image", { openshift3: { image: "centos" } }],
  [
    { docker_volume_size: 90, master_volume_size: 20, node_volume_size: 30, num_infra: 0 },
    "docker_volume_size",
    { openshift3: { dockerGb: 30 } },
  ],
  [
    { default_flavor: "s", master_flavor: "l", node_flavor: "m", num_infra: 0 },
    "default_flavor",
    { masters: { size: "l" } },
  ],
])("of the provisioner's %j, %s loses", async (given, loser, settings) => {
  const result = await provisioner(given);
  expect(result.settings).toMatchObject(settings);
  expect(result.noteOn(`openshift_openstack_${loser}`).kind).toBe("left out");
});

test.each([
  [{ ...ENTERPRISE, openshift_release: "3.11", openshift_image_tag: "v3.11.43" }, "FILL_IN"],
  [{ ...ENTERPRISE, openshift_release: "v3.11", openshift_pkg_version: "-3.11.784-1.git.0.el7" }, "3.11.784"],
  [{ openshift_image_tag: "v3.11.0" }, "3.11"],
  [{ openshift_deployment_type: undefined, openshift_image_tag: "v3.11.784" }, "3.11.784"],
])("%j gives the version %s", async (given, version) => {
  expect(String((await inventory(given)).settings.version)).toBe(version);
});
