import { imported } from "../../../support/imports";

const call = (...lines) => `module "cluster" {\n  source = "./tf-openshift-3.11"\n${lines.join("\n")}\n}\n`;
const SHOP = 'dns_name = "shop.example.com"';

describe("files win as in Terraform, in whatever order they are given", () => {
  const weakestFirst = [
    ["variables.tf", (size) => `variable "volume_size" { default = ${size} }`],
    ["override.tf", (size) => `variable "volume_size" { default = ${size} }`],
    ["site/terraform.tfvars", (size) => `volume_size = ${size}`],
    ["terraform.tfvars.json", (size) => `{ "volume_size": ${size} }`],
    ["a.auto.tfvars.json", (size) => `{ "volume_size": ${size} }`],
    ["b.auto.tfvars", (size) => `volume_size = ${size}`],
    ["a.tfvars", (size) => `volume_size = ${size}`],
  ].map(([name, text], index) => [name, text(100 + index)]);

  test.each(weakestFirst.slice(1).map(([name], index) => [name, index + 1]))("%s", async (_, index) => {
    const files = weakestFirst.slice(0, index + 1);
    for (const order of [files, files.toReversed()]) {
      expect((await imported(Object.fromEntries(order))).settings.nfs.sizeGb).toBe(100 + index);
    }
  });

  test("but of two that -var-file names, the later", async () => {
    const { settings } = await imported({ "z.tfvars": "volume_size = 1", "a.tfvars": "volume_size = 2" });
    expect(settings.nfs.sizeGb).toBe(2);
  });

  test("and the notes name the loser", async () => {
    const { notes } = await imported(Object.fromEntries([weakestFirst[2], weakestFirst[0]]));
    expect(notes.filter(({ kind }) => kind === "overridden")).toMatchObject([
      { file: "variables.tf", name: "volume_size", text: "site/terraform.tfvars:1 wins." },
    ]);
  });
});

test("a default does not take the place of a placeholder, and a variable without one is asked for", async () => {
  const { settings } = await imported({
    "var.tfvars": 'network_name = "<network_name>"',
    "variables.tf": 'variable "network_name" { default = "my_network_name" }\nvariable "cluster_domain" {}',
  });
  expect(settings).toMatchObject({ baseDomain: "FILL_IN", openstack: { network: "FILL_IN" } });
});

test.each([
  ["", undefined],
  ["nullable = false", { sizeGb: 50 }],
])("null replaces a default, unless it may not: %j", async (line, nfs) => {
  const { settings } = await imported({
    "variables.tf": `variable "volume_size" {\n default = 50\n ${line}\n}`,
    "var.tfvars": "volume_size = null",
  });
  expect(settings.nfs).toEqual(nfs);
});

describe("a module's call", () => {
  test("follows references to variables and locals, across files", async () => {
    const { settings, noteOn } = await imported({
      "terraform.tfvars": 'env = "shop"\nsizes = { workers = [4, 7] }\nregion = "eu-west-1"',
      "main.tf": `provider "aws" { region = var.region }\n${call(
        "dns_name = local.domain",
        'workers_count = var.sizes["workers"][1]',
        'tags = { "${var.env}-team" = "web", plain = "$${var.env}" }',
      )}`,
      "locals.tf": 'locals { domain = "${var.env}.${var.zone}" }',
      "variables.tf": 'variable "env" { default = "dev" }\nvariable "zone" { default = "example.com" }',
    });
    expect(settings).toMatchObject({
      "aws:region": "eu-west-1",
      name: "shop",
      baseDomain: "example.com",
      workers: { count: 7 },
      tags: { "shop-team": "web", plain: "${var.env}" },
    });
    expect(noteOn("sizes")).toMatchObject({ kind: "carried", text: "See workers_count at main.tf:5." });
  });

  test("gets only the variables that it passes on", async () => {
    const { settings, notes } = await imported({
      "main.tf": call(SHOP, "workers_count = 5"),
      "terraform.tfvars": 'workers_count = 9\nmasters_count = 3\nuser_name = "a"\npassword = "b"\nauth_url = "c"',
    });
    expect(settings).toMatchObject({ masters: { count: 1 }, workers: { count: 5 } });
    expect(notes.filter(({ file }) => file === "terraform.tfvars").map(({ kind }) => kind)).toEqual(
      Array(5).fill("left out"),
    );
  });

  test.each([
    ["a function", "max(var.n, 2)"],
    ["a variable that nothing gives", "var.other"],
    ["a key that is missing", "var.n.length"],
    ["a local that refers to itself", "local.circle"],
    ["a condition in a text", '"%{ if true }1%{ endif }"'],
  ])("leaves %s to fill in", async (_, expression) => {
    const main = `locals { circle = local.circle }\nvariable "n" { default = "3" }\n`;
    const { settings } = await imported({ "main.tf": main + call(SHOP, `workers_count = ${expression}`) });
    expect(settings.workers.count).toBe("FILL_IN");
  });

  test("shows no secret that it refers to", async () => {
    const { stackFile, text } = await imported({
      "main.tf": `variable "login" { sensitive = true }\n${call(
        SHOP,
        "oreg_auth_user = var.login",
        'tags = { a = "x${var.db_password}", b = local.api_token, c = var.db.password }',
      )}\nlocals { api_token = "hush" }`,
      "terraform.tfvars": 'login = "hush"\ndb_password = "hush"\ndb = { password = "hush" }',
    });
    expect(stackFile + text).not.toContain("hush");
  });

  test("takes the arguments of an override file", async () => {
    const { settings } = await imported({
      "a_override.tf": 'module "cluster" { workers_count = 8 }',
      "main.tf": call(SHOP, "workers_count = 5"),
    });
    expect(settings).toMatchObject({ name: "shop", workers: { count: 8 } });
  });

  test.each([
    ["", "eu-west-1"],
    ["providers = { aws = aws.us }", "us-east-2"],
  ])("has the region of its own provider: %j", async (line, region) => {
    const providers =
      'provider "aws" { region = "eu-west-1" }\nprovider "aws" {\nalias = "us"\nregion = "us-east-2"\n}';
    expect((await imported({ "main.tf": `${call(SHOP, line)}${providers}` })).settings["aws:region"]).toBe(region);
  });

  test("is told from another module with the same argument", async () => {
    const zone = 'module "zone" {\nsource = "./zone"\ndns_name = "a.example.org"\n}\n';
    expect((await imported({ "main.tf": zone + call(SHOP) })).settings.name).toBe("shop");
  });

  test("is none of those that ocp4-upi-powervm makes itself", async () => {
    const own = (name) =>
      `module "${name}" {\nsource = "./modules/1_${name}"\ncluster_domain = var.cluster_domain\n}\n`;
    const { settings } = await imported({
      "ocp.tf": own("bastion") + own("helpernode"),
      "var.tfvars": 'cluster_domain = "example.com"\nvolume_size = 70',
    });
    expect(settings).toMatchObject({ baseDomain: "example.com", nfs: { sizeGb: 70 } });
  });

  test("is refused beside a second one in another file", async () => {
    const files = { "a.tf": call(SHOP), "b.tf": call(SHOP).replace("cluster", "other") };
    await expect(imported(files)).rejects.toThrow(/^b\.tf:1: is a second cluster/);
  });

  test("is refused if its locals make a huge value", async () => {
    const locals = Array.from({ length: 15 }, (_, n) => `l${n + 1} = [${`local.l${n},`.repeat(9)}]`).join("\n");
    const main = `locals {\nl0 = "x"\n${locals}\n}\n${call("tags = local.l15")}`;
    await expect(imported({ "main.tf": main })).rejects.toThrow(/tags refers to over 1 MB/);
  });

  test("may be in JSON", async () => {
    const main = {
      "//": "A comment",
      variable: { count: { default: 4 } },
      module: { cluster: { source: "./ocp", dns_name: "shop.example.com", workers_count: "${var.count}" } },
    };
    const { settings, notes } = await imported({ "main.tf.json": JSON.stringify(main) });
    expect(settings).toMatchObject({ name: "shop", workers: { count: 4 } });
    expect(notes.filter(({ kind }) => kind === "unknown")).toEqual([]);
  });
});

test("a text in .tfvars.json is no template", async () => {
  const { settings } = await imported({ "var.tfvars.json": '{ "volume_storage_template": "a${b}" }' });
  expect(settings.nfs.type).toBe("a${b}");
});

test("the tags of tf-openshift-3.11 are texts, without those that the module sets itself", async () => {
  const { settings, noteOn } = await imported({
    "main.tf": call(SHOP, 'tags = { Name = "mine", floor = 3, billed = true, none = null }'),
  });
  expect(settings.tags).toEqual({ floor: "3", billed: "true" });
  expect(noteOn("tags").text).toContain("Name");
});

test.each([
  ["HTPasswdPasswordIdentityProvider", { admin: "FILL_IN" }],
  ["GitHubIdentityProvider", undefined],
])("without admin_password, a provider of the kind %s has the users %j", async (kind, users) => {
  const { settings } = await imported({
    "main.tf": call(SHOP, `identity_providers = "[{'name': 'a', 'kind': '${kind}'}]"`),
  });
  expect(settings.openshift3.users).toEqual(users);
});
