import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dump, load } from "js-yaml";
import { split } from "shlex";
import { checkStackFile } from "../../../../model/config/stack-file";
import { pulumiPath } from "../../../../model/import/notes";
import { errorsIn } from "../../../../model/problems";
import { ROOT } from "../../../support/golden";
import { imported as run } from "../../../support/imports";
import { errorsOf, lines, V3, warningsOf } from "../../../support/stacks";

const FIXTURES = join(ROOT, "test/fixtures/import");
const KINDS = [["var.tfvars"], ["main.tf"], ["all.yml", "OSEv3.yml"], ["hosts"], ["install-config.yaml"]];

const fixtures = (names, change = (text) => text) =>
  Object.fromEntries(names.map((name) => [name, change(readFileSync(join(FIXTURES, name), "utf8"))]));

const ANSWERS = {
  cloud: "aws",
  version: "4.20.33",
  "adminCidrs[0]": "198.51.100.0/24",
  "network.machineCidr": "10.30.0.0/24",
  "proxy.https": "http://proxy.example.com:3128",
  "openshift3.image": "ami-0123456789abcdef0",
};

/** Does what the notes ask for, and returns what `check` makes of the result. */
function filledIn({ stackFile, gaps }, answers = {}) {
  const file = load(stackFile);
  for (const { path, secret } of gaps) {
    const keys = [`shiftyard:${path[0]}`, ...path.slice(1)];
    const block = keys.slice(0, -1).reduce((inner, key) => inner[key], file.config);
    block[keys.at(-1)] = secret ? { secure: "v1:sealed" } : ({ ...ANSWERS, ...answers }[pulumiPath(path)] ?? "filled");
  }
  const { config, problems } = checkStackFile(dump(file));
  expect(lines(errorsIn(problems))).toEqual([]);
  expect(lines(problems).join()).not.toContain("plain text");
  return config;
}

const secretsOf = ({ gaps }) => gaps.filter(({ secret }) => secret).map(({ path }) => pulumiPath(path));
const NETWORKS = { podCidr: "10.132.0.0/14", hostPrefix: 24, serviceCidr: "172.31.0.0/16" };

describe("once it is filled in, an import passes check and keeps the counts, sizes, networks and names", () => {
  test("of ocp4-upi-powervm", async () => {
    const imported = await run(fixtures(["var.tfvars"]));
    expect(filledIn(imported)).toMatchObject({
      name: "prod-a1",
      baseDomain: "example.com",
      version: { version: "4.20.33" },
      architecture: "ppc64le",
      zones: ["Default Group"],
      coreosImage: "rhcos-4.20",
      bastion: { count: 2, size: "small", image: "rhel-9", subscription: { username: "ops" } },
      masters: { count: 3, size: "large" },
      workers: { count: 5, size: "xlarge", zones: ["rack 2"], dataVolumes: { count: 2, sizeGb: 250 } },
      nfs: { sizeGb: 500 },
      openstack: { powervc: true, network: "vlan-30", portType: "sriov", sriovVfs: 2 },
      network: {
        ...NETWORKS,
        mtu: 1450,
        resolvers: ["192.0.2.53", "192.0.2.54"],
        addresses: { "load-balancer": "10.30.0.9", bastion: "10.30.0.10", standby: "10.30.0.11" },
      },
      nodes: {
        kernelArguments: ["slub_max_order=0"],
        sysctls: { "kernel.shmmni": "16384" },
        timeServers: ["ntp.example.com"],
        luks: { tang: [{ url: "http://tang.example.com" }] },
      },
      install: { overrides: { osImageStream: "rhel-9" } },
    });
    expect(imported.settings.masters.dataVolumes).toBeUndefined();
    expect(secretsOf(imported).sort()).toEqual([
      "bastion.subscription.password",
      "proxy.http",
      "proxy.https",
      "pullSecret",
    ]);
  });

  test("of tf-openshift-3.11", async () => {
    const imported = await run(fixtures(["main.tf"]));
    expect(filledIn(imported)).toMatchObject({
      name: "shop",
      baseDomain: "example.com",
      dns: { publicZone: "shop.example.com" },
      tags: { team: "web", version: "1.10" },
      masters: { count: 3, size: "t3.2xlarge" },
      workers: { count: 6, size: "t3.xlarge" },
      aws: { privateSubnets: ["subnet-0000000a", "subnet-0000000b"], publicNodes: true },
      openshift3: {
        type: "enterprise",
        sdn: "multitenant",
        dockerGb: 64,
        identityProviders: [{ name: "local" }, { clientID: "abc" }],
        registries: [{ host: "registry.redhat.io", user: "1234|shop" }, { host: "quay.io" }],
      },
    });
    expect(imported.settings["aws:region"]).toBe("eu-west-1");
    expect(imported.noteOn("module.network")).toMatchObject({ kind: "left out", line: 5 });
    expect(imported.noteOn("name")).toMatchObject({ kind: "carried", line: 12 });
  });

  test("of openshift-ansible's OpenStack provisioner", async () => {
    const imported = await run(fixtures(["all.yml", "OSEv3.yml"]));
    expect(filledIn(imported)).toMatchObject({
      cloud: "openstack",
      name: "lab",
      baseDomain: "example.com",
      masters: { count: 2, size: "m1.xlarge" },
      etcd: { count: 3, size: "m1.large" },
      infra: { count: 2, size: "m1.large" },
      workers: { count: 4, size: "m1.large" },
      network: { machineCidr: "192.168.40.0/24", resolvers: ["192.0.2.53"] },
      openstack: { externalNetwork: "public", floatingIps: ["bastion", "masters", "etcd", "infra"] },
      dns: {
        publicZone: "lab.example.com",
        publicSuffix: "-pub",
        rfc2136: { server: "192.0.2.53", keyName: "update-key", keyAlgorithm: "hmac-sha512" },
        privateRfc2136: { server: "192.0.2.54", keyName: "inner-key" },
      },
      proxy: { noProxy: [".corp.example.com", "192.0.2.0/24"] },
      openshift3: { image: "centos7", dockerGb: 80, etcdGb: 2, serviceCatalog: false },
    });
    expect(imported.settings.proxy.https).toBe("FILL_IN");
    expect(imported.settings.openshift3.variables.openshift_cloudprovider_openstack_username).toBe("FILL_IN");
  });

  test("of an inventory", async () => {
    const imported = await run(fixtures(["hosts"]));
    const config = filledIn(imported);
    expect(config).toMatchObject({
      cloud: "aws",
      name: "bank",
      baseDomain: "example.com",
      version: { version: "3.11.784" },
      masters: { count: 3 },
      etcd: { count: 0 },
      infra: { count: 2 },
      workers: { count: 5 },
      network: NETWORKS,
      openshift3: { sdn: "networkpolicy", metrics: true, serviceCatalog: true, registries: [{ user: "bank" }] },
    });
    expect(config.openshift3.variables).toEqual({
      oreg_url: "registry.redhat.io/openshift3/ose-${component}:${version}",
      openshift_disable_check: "disk_availability,memory_availability",
    });
    expect(secretsOf(imported)).toContain('openshift3.users["jo.doe"]');
  });

  test("of install-config.yaml", async () => {
    const imported = await run(fixtures(["install-config.yaml"]));
    expect(filledIn(imported)).toMatchObject({
      cloud: "aws",
      name: "east",
      baseDomain: "example.com",
      zones: ["us-east-2a", "us-east-2b"],
      masters: { count: 3, size: "m6i.2xlarge", diskGb: 200 },
      workers: { count: 4, size: "c6i.4xlarge" },
      network: { ...NETWORKS, machineCidr: "10.40.0.0/16" },
      dns: { publicZone: "example.com" },
      mirror: {
        repository: "mirror.example.com:5000/ocp/release",
        releaseRepository: "mirror.example.com:5000/ocp/release-images",
      },
      ssh: { authorizedKeys: [expect.stringMatching(/ ops$/)] },
      install: {
        overrides: {
          compute: [{ hyperthreading: "Disabled" }],
          capabilities: { baselineCapabilitySet: "v4.16" },
          networking: { ovnKubernetesConfig: { ipv4: { internalJoinSubnet: "100.65.0.0/16" } } },
        },
      },
    });
    expect(imported.noteOn("compute[1]").kind).toBe("left out");
    expect(secretsOf(imported)).toEqual(["proxy.https", "pullSecret"]);
  });

  test.each([
    [
      "gcp: { projectID: acme-prod, region: us-east1, defaultMachinePlatform: { type: n2-standard-8 } }",
      { cloud: "gcp", masters: { size: "n2-standard-8" }, network: { machineCidr: "10.0.0.0/16" } },
    ],
    [
      "openstack: { externalNetwork: ext, defaultMachinePlatform: { rootVolume: { size: 150, types: [ssd] } } }",
      { workers: { diskGb: 150 }, openstack: { externalNetwork: "ext", bootFromVolume: true, bootVolumeType: "ssd" } },
    ],
    [
      "aws: { subnets: [subnet-0000000a] }\npublish: Internal",
      { private: true, aws: { privateSubnets: ["subnet-0000000a"] } },
    ],
    ["none: {}", { cloud: "aws", workers: { count: 3 } }],
  ])("of install-config.yaml for %s", async (platform, expected) => {
    const text = `baseDomain: example.com\nmetadata: { name: a }\nplatform:\n  ${platform}`;
    expect(filledIn(await run({ "i.yaml": text }))).toMatchObject(expected);
  });

  test("of a provider network", async () => {
    const text = "openshift_openstack_provider_network_name: vlan\nopenshift_openstack_subnet_cidr: 192.168.99.0/24";
    const config = filledIn(await run({ "all.yml": text }));
    expect(config).toMatchObject({ openstack: { network: "vlan" }, network: { machineCidr: "10.30.0.0/24" } });
    expect(config).toMatchObject({ masters: { count: 1 }, infra: { count: 1 }, workers: { count: 1 } });
  });
});

describe.each(KINDS.map((names) => [names]))("%s", (names) => {
  test("has a note for each variable, with its line", async () => {
    const files = fixtures(names);
    const { notes } = await run(files);
    for (const [file, text] of Object.entries(files)) {
      const pattern = file === "main.tf" ? /^ {2}(?!source|region)(\w+) *=/gm : /^(\w+) *[=:]/gm;
      const named = [...text.matchAll(pattern)].map(([, name]) => name);
      expect(named.length).toBeGreaterThan(5);
      const noted = notes.filter((note) => note.file === file && note.line).map(({ name }) => name.split(".")[0]);
      expect(named.filter((name) => !noted.includes(name))).toEqual([]);
    }
  });

  test("shows none of its secrets", async () => {
    const { stackFile, text } = await run(fixtures(names));
    expect(stackFile + text).not.toContain("hush");
  });

  test.each([
    ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["spaces at the ends of lines", (text) => text.replaceAll("\n", "  \n")],
    ["no final line break", (text) => text.trimEnd()],
  ])("gives the same with %s", async (_, change) => {
    const [clean, saved] = [await run(fixtures(names)), await run(fixtures(names, change))];
    expect(saved.stackFile + saved.text).toBe(clean.stackFile + clean.text);
  });
});

test.each([
  ["a key that no pattern of check knows", "openshift_hosted_registry_storage_azure_blob_accountkey: hush"],
  ["a list", "openshift_master_session_auth_secrets: [hush, hush]"],
  ["a login in a URL", "openshift_builddefaults_http_proxy: http://me:hu/hush@proxy:3128"],
  ["JSON in a text", `openshift_builddefaults_json: '{"password": "hush"}'`],
  ["a private key", "openshift_master_ca_certificate: { pem: '-----BEGIN PRIVATE KEY----- hush' }"],
  ["a template", "db_password: hush\nopenshift_docker_options: '--x {{ db_password }}'"],
  ["a misspelt name", "oreg_auth_pasword: hush"],
  ["a variable of the user's own", "mine: hush"],
  ["a proxy with a token", "openshift_https_proxy: hush@proxy:3128"],
])("a secret in %s is not shown", async (_, line) => {
  const { stackFile, text } = await run({ "OSEv3.yml": `openshift_release: "3.11"\n${line}` });
  expect(stackFile + text).not.toContain("hush");
});

test.each([
  ['openshift_install_tarball = "https://me:hush@files.example.com/4.20.33/i.tar.gz?token=hush"'],
  ['pull_secret_file = "{\\"auths\\": \\"hush\\"}"'],
  ['public_key = "-----BEGIN RSA PRIVATE KEY-----\\nhush\\n-----END RSA PRIVATE KEY-----"'],
  ['proxy = { server = "me:hush@proxy" }'],
])("a secret in the wrong place is not shown: %s", async (line) => {
  const { stackFile, text } = await run({ "var.tfvars": line });
  expect(stackFile + text).not.toContain("hush");
});

test("a user's text stays one word in the commands", async () => {
  const users = JSON.stringify({ "o'neil;$(id)": "x" });
  const commands = async (files) => (await run(files)).text.match(/^ {2}pulumi .*/gm).map(split);
  expect(await commands({ "a.yml": `openshift_master_htpasswd_users: ${users}` })).toEqual([
    ["pulumi", "config", "set", "--secret", "--path", `openshift3.users["o'neil;$(id)"]`],
  ]);
  expect((await commands({ "a.tfvars": 'pull_secret_file = "a b;c"' }))[0].slice(-2)).toEqual(["<", "a b;c"]);
});

test.each([
  ["var.tfvars", 'network_name = "a"\ncluster_domian = "b"', "cluster_domian", "cluster_domain"],
  ["var.tfvars", "worker = {\n  cuont = 9\n}", "worker.cuont", "count"],
  ["a.tfvars", 'dns_name = "a.b"\nworker_count = 2', "worker_count", "workers_count"],
  ["hosts", "[OSEv3:vars]\nopenshift_https_prox=x", "openshift_https_prox", "openshift_https_proxy"],
  ["hosts", "\n[master]\na", "[master]", "masters"],
  ["i.yaml", "controlPlane:\n  replica: 1", "controlPlane.replica", "replicas"],
])("a misspelt name in %s gets a suggestion: %j", async (file, text, name, meant) => {
  const note = (await run({ [file]: text })).noteOn(name);
  expect(note).toMatchObject({ line: 2, text: expect.stringContaining(`Did you mean "${meant}"?`) });
});

test("a name that is far from all others gets no suggestion", async () => {
  const { noteOn } = await run({ "all.yml": "debug_level: 2\nopenshift_openstack_use_nsupdate: true" });
  expect(noteOn("openshift_openstack_use_nsupdate").text).toMatch(/^It is not known/);
});

test("placeholders and expressions are left to fill in, and those of the subscription mean none", async () => {
  const { settings, text } = await run({
    "var.tfvars": `network_name = "<network_name>"
      cluster_id = "<id>"
      volume_size = var.size
      volume_storage_template = "a$\${b}"
      rhel_subscription_username = "<subscription-id>"
      rhel_subscription_password = "<subscription-password>"`,
  });
  expect(settings).toMatchObject({ name: "FILL_IN", openstack: { network: "FILL_IN" } });
  expect(settings.nfs).toEqual({ sizeGb: "FILL_IN", type: "a${b}" });
  expect(settings.bastion.subscription).toBeUndefined();
  expect(text).toMatch(/nfs\.sizeGb .* See volume_size at var\.tfvars:3\./);
});

test(".tfvars.json gives what .tfvars does", async () => {
  const json = JSON.stringify({ cluster_id: "x", worker: { count: 7, instance_type: "big" } }, null, "\t");
  const hcl = 'cluster_id = "x"\nworker = { count = 7, instance_type = "big" }';
  const imported = await run({ "var.tfvars.json": json });
  expect(imported.stackFile).toBe((await run({ "var.tfvars": hcl })).stackFile);
  expect(imported.noteOn("worker.count").line).toBe(4);
});

test("a later file wins, but not with a placeholder", async () => {
  const { settings, notes } = await run({
    "a.tfvars": 'volume_size = 1\nnetwork_name = "vlan"',
    "b.tfvars": 'volume_size = 2\nnetwork_name = "<name>"',
  });
  expect(settings).toMatchObject({ nfs: { sizeGb: 2 }, openstack: { network: "vlan" } });
  expect(notes.filter(({ kind }) => kind === "overridden")).toMatchObject([
    { file: "a.tfvars", name: "volume_size", text: "b.tfvars:1 wins." },
    { file: "b.tfvars", name: "network_name", text: "a.tfvars:2 wins." },
  ]);
});

test("a value that shiftyard cannot take is carried, with what check says of it", async () => {
  const { settings, text } = await run({ "var.tfvars": "master = { count = 2 }" });
  expect(settings.masters.count).toBe(2);
  expect(text).toMatch(/masters\.count +is 2, but etcd needs 1 or 3/);
});

const laughs = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n},`.repeat(9)}]`).join("\n");
const many = Array.from({ length: 5001 }, (_, n) => `openshift_v${n}: 1`).join("\n");

test.each([
  [{ "v.tfvars": 'a = 1\npassword = "hush' }, /^v\.tfvars:2: is not valid HCL: invalid multi-line string\.$/],
  [{ "v.tfvars": "a = 1\na = 2" }, /^v\.tfvars:2: .*attribute redefined/],
  [{ "v.tfvars": `a = ${"[".repeat(3000)}${"]".repeat(3000)}` }, /^v\.tfvars: has over .* 20 levels/],
  [{ "v.tfvars": '\nworker = "big"' }, /^v\.tfvars:2: worker must be a block of keys/],
  [{ "v.tfvars": '\nfips_compliant = "ture"' }, /^v\.tfvars:2: fips_compliant must be true or false/],
  [{ "v.tfvars": '\nnetwork_name = "r\uFFFDseau"' }, /^v\.tfvars:2: network_name is not UTF-8/],
  [{ "v.tfvars": "a\0=\0" }, /^v\.tfvars:1: is not UTF-8/],
  [{ "v.tfvars.json": '{\n"a": 1\n"b": 2}' }, /^v\.tfvars\.json:3: is not valid JSON/],
  [{ "a.yml": "a: 1\nrhsub_pass: *hush" }, /^a\.yml:2: is not valid YAML: unidentified alias\.$/],
  [{ "a.yml": "rhsub_pass: !hush x\n" }, /^a\.yml:\d: is not valid YAML: unknown tag\.$/],
  [{ "a.yml": `k0: &k0 x\n${laughs}` }, /^a\.yml: has over 50000 values/],
  [{ "v.tfvars": "a = 1\n".repeat(5001) }, /past 5000 variables/],
  [{ hosts: `[nodes:children]\n${"a\n".repeat(2001)}` }, /^hosts:2002: .* past 2000 hosts or groups/],
  [{ "a.yml": many }, /past 5000 variables/],
  [{ "a.yml": "$ANSIBLE_VAULT;1.1;AES256\n00" }, /^a\.yml:1: is encrypted/],
  [{ "a.yml": "# nothing" }, /^a\.yml: has no variable of any of/],
  [{ hosts: "[OSEv3:vars]\nhush" }, /^hosts:2: must have NAME=VALUE/],
  [{ hosts: "[OSEv3:vars]\na=[{'b': 1},\n {'c': 2}]" }, /^hosts:3: .* with the whole value on one line/],
  [{ hosts: "[nodes]\na b='hush" }, /^hosts:2: has a quote that is not closed/],
  [{ hosts: "[nodes]\nopenshift_release=3.11" }, /^hosts:2: is a variable among the hosts/],
  [{ hosts: "[nodes]\na[3:1]" }, /^hosts:2: has a range/],
  [{ hosts: "[nodes]\na[0:999999999]" }, /^hosts:2: takes the inventory past 2000 hosts/],
  [{ hosts: "[nodes:children]\nrouters" }, /^hosts:1: .* names a group that the inventory lacks/],
  [
    { "a.tfvars": "volume_size = 1", "b.yml": "baseDomain: a" },
    /^b\.yml: is for install-config\.yaml, but a\.tfvars is/,
  ],
])("a file that cannot be read is refused: case %#", async (files, message) => {
  await expect(run(files)).rejects.toThrow(message);
});

test("check refuses FILL_IN in any kind of setting, and does not call it a secret in plain text", () => {
  const openshift3 = { users: { admin: "FILL_IN" }, variables: { rhsub_pass: "FILL_IN", debug_level: ["FILL_IN"] } };
  const settings = { ...V3, masters: { size: "FILL_IN" }, proxy: { https: "FILL_IN" }, openshift3 };
  const paths = ["masters.size", "proxy.https", "openshift3.users.admin", "openshift3.variables.rhsub_pass"];
  expect(errorsOf(settings)).toEqual(
    [...paths, "openshift3.variables.debug_level[0]"].map((path) => `${path} is yet to be filled in.`),
  );
  expect(warningsOf({ pullSecret: "FILL_IN" })).toEqual([]);
});

describe("the command", () => {
  const shiftyard = (input, ...args) =>
    spawnSync(process.execPath, [join(ROOT, "scripts/shiftyard.js"), "import", ...args], {
      input,
      encoding: "utf8",
      timeout: 60_000,
    });

  test("reads a byte-order mark, and keeps the stack file and the notes apart", async () => {
    const { "var.tfvars": text } = fixtures(["var.tfvars"]);
    const clean = await run({ "-": text });
    expect(shiftyard(`\uFEFF${text}`, "-")).toMatchObject({ status: 0, stdout: clean.stackFile, stderr: clean.text });
  });

  test.each([
    ["a = ", "-:1: is not valid HCL: invalid expression.\n"],
    ["#".repeat(2 ** 20 + 1), "- is larger than 1 MB, the limit for a file to import.\n"],
  ])("writes no stack file if it fails: case %#", (input, stderr) => {
    expect(shiftyard(input, "-")).toMatchObject({ status: 1, stdout: "", stderr });
  });
});
