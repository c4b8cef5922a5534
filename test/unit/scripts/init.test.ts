import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import Ajv from "ajv";
import { load } from "js-yaml";
import { editorSchema } from "../../../model/config/editor-schema";
import { checkStackFile } from "../../../model/config/stack-file";
import { ROOT } from "../../support/golden";

const CLI = join(ROOT, "scripts/shiftyard.js");
const COMMON = "--name ocp --base-domain example.com --release 4.20.33 --admin-cidrs 198.51.100.0/24,192.0.2.7";
const FLAVORS = "--bastion-image debian-12 --bastion-size small --node-size large";
const FLAGS = {
  aws: "--region eu-west-1",
  gcp: "--project my-project --region us-central1",
  openstack: `--network public ${FLAVORS}`,
  powervc: `--network vlan-30 --machine-cidr 10.30.0.0/24 --coreos-image rhcos ${FLAVORS}`,
};

let cwd;
beforeEach(() => (cwd = mkdtempSync(join(tmpdir(), "shiftyard-"))));
afterEach(() => rmSync(cwd, { recursive: true }));

const shiftyard = (line, ...more) =>
  spawnSync(process.execPath, [CLI, ...line.split(" "), ...more], { cwd, encoding: "utf8", timeout: 60_000 });
const read = (path) => readFileSync(join(cwd, path), "utf8");
const checked = () => checkStackFile(`${read("Pulumi.dev.yaml")}  shiftyard:pullSecret: {secure: x}\n`);

/** Types the lines on a terminal, once the first question is there. */
async function onTerminal(typed) {
  const terminal = spawn("script", ["-qec", `"$NODE" "$CLI" init`, "/dev/null"], {
    cwd,
    env: { ...process.env, NODE: process.execPath, CLI },
    timeout: 60_000,
  });
  let shown = "";
  terminal.stdout.on("data", (text) => (shown += text)).once("data", () => terminal.stdin.write(typed));
  const [status] = await once(terminal, "close");
  return { status, shown };
}

jest.setTimeout(90_000);

test.each(Object.entries(FLAGS))("the stack file for %s needs only its pull secret", (cloud, flags) => {
  expect(shiftyard(`init --cloud ${cloud} ${COMMON} ${flags}`)).toMatchObject({ status: 0, stderr: "" });
  expect(checked()).toMatchObject({
    problems: cloud === "openstack" ? [{ path: "network.resolvers", warning: true }] : [],
    config: { name: "ocp", adminCidrs: ["198.51.100.0/24", "192.0.2.7/32"], version: { version: "4.20.33" } },
  });
});

test("with no terminal, what is missing is left as a placeholder that check names", () => {
  expect(shiftyard("init --cloud aws --name ocp").stdout).toContain("Replace each FILL_IN in Pulumi.dev.yaml");
  expect(shiftyard("check -s dev").stderr).toMatch(
    /aws:region +is yet to be filled in.*baseDomain +is yet.*adminCidrs\[0] +is yet/s,
  );
  expect(read(".github/workflows/report.yml")).toContain("shiftyard report");
  expect(read("shiftyard.schema.json")).toBe(shiftyard("schema").stdout);
});

test("a terminal is asked for what is missing, and again after a mistake", async () => {
  const { status, shown } = await onTerminal("AWS\rus-east-1\rocp\rexample.com\r4.20\r4.20.33\r192.0.2.7\r");
  expect([status, shown]).toEqual([0, expect.stringContaining("That is 4.20, but must be an exact release")]);
  expect(checked()).toMatchObject({ problems: [], config: { cloud: "aws", adminCidrs: ["192.0.2.7/32"] } });
});

test("Ctrl-C at a question writes nothing", async () => {
  expect([(await onTerminal("aws\r\x03")).status, readdirSync(cwd)]).toEqual([1, []]);
});

test.each([
  ["init", /Name the cloud with --cloud/],
  ["init --cloud awss --release 4.20", /--cloud .*Did you mean "aws".*\n--release is 4.20/],
  ["init --cloud aws --project mine", /--project is for gcp, not for aws/],
  ["init --upgrade", /no Pulumi.yaml/],
  ["init --upgrade --cloud aws", /cannot be used with option '--cloud/],
  ["init --cloud aws --stack ../up", /--stack is "..\/up"/],
  [`init --cloud powervc ${COMMON} ${FLAGS.powervc} --machine-cidr 172.30.0.0/24`, /overlaps.*Nothing was written/s],
])("%s is refused, and writes nothing", (line, message) => {
  expect(shiftyard(line)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(readdirSync(cwd)).toEqual([]);
});

test("no file of the user's is overwritten, and package.json keeps what it has", () => {
  writeFileSync(join(cwd, "index.js"), "mine");
  expect(shiftyard("init --cloud aws").stderr).toContain("This folder has index.js already");
  expect([readdirSync(cwd), read("index.js")]).toEqual([["index.js"], "mine"]);

  rmSync(join(cwd, "index.js"));
  writeFileSync(join(cwd, ".gitignore"), "mine");
  writeFileSync(join(cwd, "package.json"), '\uFEFF{"name": "ours",\r\n"dependencies": {"left": "1"}}');
  expect(shiftyard("init --cloud aws").status).toBe(0);
  const dependencies = { left: "1", shiftyard: `file:${relative(cwd, ROOT)}`, "@pulumi/pulumi": expect.any(String) };
  expect([read(".gitignore"), JSON.parse(read("package.json"))]).toEqual([
    expect.stringMatching(/^mine\nnode_modules/),
    { name: "ours", dependencies },
  ]);
});

test("--upgrade replaces the workflows that a project has, adds what they need, and leaves the rest", () => {
  shiftyard("init --cloud aws");
  const stack = read("Pulumi.dev.yaml");
  rmSync(join(cwd, ".github/workflows/report.yml"));
  rmSync(join(cwd, ".github/actions/environments"), { recursive: true });
  for (const name of ["preview", "drift", "mine"]) writeFileSync(join(cwd, `.github/workflows/${name}.yml`), "earlier");
  expect(shiftyard("init --upgrade").stdout).toContain("deployment branch of every environment");

  expect(readdirSync(join(cwd, ".github/workflows"))).toEqual(["drift.yml", "mine.yml", "preview.yml", "report.yml"]);
  for (const path of ["workflows/preview.yml", "workflows/drift.yml", "actions/environments/action.yml"]) {
    expect(read(`.github/${path}`)).toBe(readFileSync(join(ROOT, "examples/github", path), "utf8"));
  }
  expect([read(".github/workflows/mine.yml"), read("Pulumi.dev.yaml")]).toEqual(["earlier", stack]);
  expect(shiftyard("init --upgrade").stdout).toBe("The project's files are up to date.\n");
});

test("an answer stays text", () => {
  const text = `a: {{ b }} # "c" $(id)`;
  shiftyard(`init --cloud openstack ${COMMON} ${FLAVORS} --network`, text);
  expect(checked().config.openstack.externalNetwork).toBe(text);
});

describe("the editor's schema", () => {
  const isValid = new Ajv({ strict: false }).compile(JSON.parse(JSON.stringify(editorSchema())));

  test.each(readdirSync(join(ROOT, "examples")).filter((name) => name.endsWith(".yaml")))("takes %s", (name) => {
    isValid(load(readFileSync(join(ROOT, "examples", name), "utf8")));
    expect(isValid.errors).toBeNull();
  });

  test.each([{ "shiftyard:nmae": "ocp" }, { "shiftyard:nfs": { size: 1 } }, { "shiftyard:pools": { a: { cont: 1 } } }])(
    "flags %j",
    (config) => expect(isValid({ config })).toBe(false),
  );
});
