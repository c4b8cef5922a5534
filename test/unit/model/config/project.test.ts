// What a stack gets from outside its own file: the project's config, and environments.
import { readProject } from "../../../../model/config/project";
import { checkStackFile } from "../../../../model/config/stack-file";
import { screenEdits } from "../../../../model/config/unreviewed";
import { errorsIn } from "../../../../model/problems";
import { planAndRender } from "../../../../model/render";
import { lines, stackFile, V3 } from "../../../support/stacks";

const projectWith = (config, name = "shiftyard") => readProject("Pulumi.yaml", `name: ${name}\nconfig: {${config}}`);
const checked = (config, settings = {}) => checkStackFile(stackFile(settings), { project: projectWith(config) });

describe("the project's config", () => {
  test.each([
    "shiftyard:baseDomain: example.org",
    "baseDomain: example.org",
    "baseDomain: {value: example.org}",
    "shiftyard:baseDomain: {type: string, description: Ours, default: example.org}",
    "shiftyard:config:baseDomain: example.org",
  ])("%s gives what the stack lacks, and yields to what it has", (entry) => {
    expect(checked(entry, { baseDomain: undefined }).config.baseDomain).toBe("example.org");
    expect(checked(entry).config.baseDomain).toBe("example.com");
  });

  test("a stack's block takes the place of the project's, even if it is blank", () => {
    const entry = "workers: {value: {count: 5}}";
    const counts = [undefined, { diskGb: 200 }, null].map(
      (workers) => checked(entry, { workers }).config.workers.count,
    );
    expect(counts).toEqual([5, 2, 2]);
  });

  test("a key that is a path adds to the stack's block", () => {
    const entries = `workers.count: 5, workers.diskGb: 300, 'tags["a.b"]': c, 'zones[0]': us-east-1b`;
    expect(checked(entries, { workers: { diskGb: 200 }, tags: { own: "x" } }).config).toMatchObject({
      workers: { count: 5, diskGb: 200 },
      tags: { own: "x", "a.b": "c" },
      zones: ["us-east-1b"],
    });
  });

  test("at a path, Pulumi takes a quoted number for a number", () => {
    const { config } = checked(`openshift3.variables.openshift_master_audit_config: "300"`, V3);
    expect(config.openshift3.variables).toEqual({ openshift_master_audit_config: 300 });
  });

  test("may hold every setting", () => {
    const project = readProject("Pulumi.yaml", stackFile({ version: "4.21.0-okd-scos.9", pullSecret: undefined }));
    expect(checkStackFile("encryptionsalt: v1:x\n", { project }).config.name).toBe("ocp");
  });

  test.each([
    ["workers: {count: 5}", /^workers has a form that Pulumi refuses in Pulumi\.yaml.*"value:"/],
    ["version: 3.11", /^version has a form that Pulumi refuses/],
    ["owner: {type: string}", /^owner is missing\. Pulumi\.yaml declares it/],
    ["masters: {value: {count: 2}}", /^masters\.count is 2, .* See Pulumi\.yaml\.$/],
    ["tags: {value: {costCentre: 0123}}", /^tags\.costCentre is 0123, which Pulumi reads as 83.* See Pulumi\.yaml\.$/],
    ["name.first: a", /is set in Pulumi\.yaml, but the stack has no block/],
  ])("%s is refused", (entry, message) => {
    expect(lines(checked(entry).problems)).toEqual([expect.stringMatching(message)]);
  });

  test("in a project of another name, a key with no namespace is not shiftyard's", () => {
    const project = projectWith("workers: {value: {count: 5}}, shiftyard:tags: {value: {a: b}}", "infra");
    const { config, problems } = checkStackFile(`${stackFile()}  owner: me\n`, { project });
    expect(config).toMatchObject({ workers: { count: 2 }, tags: { a: "b" } });
    expect(lines(problems)).toEqual([
      'workers is a key of the project "infra". For shiftyard, write shiftyard:workers.',
    ]);
  });
});

describe("screening an unreviewed edit", () => {
  const proposed = { config: { "shiftyard:ssh": { authorizedKeys: [] }, "shiftyard:workers": { count: 3 } } };

  test("withholds a harmless block that would displace the project's", () => {
    const project = projectWith("ssh: {value: {jumpHost: {host: a}}}, workers: {value: {count: 5}}");
    expect(screenEdits({ config: {} }, proposed, project)).toEqual({
      file: { config: { "shiftyard:workers": { count: 3 } } },
      withheld: ["config.shiftyard:ssh"],
    });
  });

  test("withholds one that would displace the old spelling of its key", () => {
    const old = { "shiftyard:config:ssh": { jumpHost: { host: "a" } } };
    const { withheld } = screenEdits({ config: old }, { config: { ...old, ...proposed.config } });
    expect(withheld).toEqual(["config.shiftyard:ssh"]);
  });

  test("withholds a key with no namespace in a project of another name", () => {
    const { withheld } = screenEdits({ config: {} }, { config: { name: "a" } }, projectWith("", "infra"));
    expect(withheld).toEqual(["infra:name"]);
  });
});

describe("a stack with an environment", () => {
  const withEnvironment = (settings, environment = "[platform/openshift]") =>
    checkStackFile(`environment: ${environment}\n${stackFile(settings)}`);
  const expected = (path) => [
    { path, message: expect.stringContaining("must come from the stack's environment"), warning: true },
  ];

  test.each(["[platform/openshift]", "{imports: [platform/openshift]}"])(
    "%s may give the pull secret",
    (environment) => {
      const { config, problems } = withEnvironment({ pullSecret: undefined }, environment);
      expect(problems).toEqual(expected("pullSecret"));
      expect(planAndRender(config).files["install-config.yaml"]).toContain("pullSecret");
    },
  );

  test("may get any other setting from it, and then cannot be planned", () => {
    expect(withEnvironment({ baseDomain: undefined })).toEqual({ config: undefined, problems: expected("baseDomain") });
  });

  test.each([
    [{ masters: { count: 2 }, baseDomain: undefined }, "[a/b]", "masters.count"],
    [
      { ...V3, openshift3: { identityProviders: [{ name: "a", kind: "BasicAuthPasswordIdentityProvider" }] } },
      "[a/b]",
      "openshift3.identityProviders[0].url",
    ],
    [{ pullSecret: undefined }, "[]", "pullSecret"],
  ])("%j with %s still has its error", (settings, environment, path) => {
    expect(errorsIn(withEnvironment(settings, environment).problems)).toMatchObject([{ path }]);
  });
});
