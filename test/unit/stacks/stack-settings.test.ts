// What the program makes of Pulumi's config, beside the files that it can see.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { getStore } from "@pulumi/pulumi/runtime/state";
import { checkSettings } from "../../../model/config/check";
import { stackSettings } from "../../../stacks/stack-settings";
import { lines, MINIMAL, pullSecret, V3 } from "../../support/stacks";

const PROJECT = "name: shiftyard\nstackConfigDir: stacks\n";

let root;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "shiftyard-"));
  mkdirSync(join(root, "stacks"));
  Object.assign(getStore().settings.options, { rootDirectory: root, project: "shiftyard", stack: "prod" });
});
afterEach(() => rmSync(root, { recursive: true }));

/** `arrived` is what Pulumi hands over, and `line` what the stack's file has. */
function update(arrived, line, { project = PROJECT, installed = false } = {}) {
  writeFileSync(join(root, "Pulumi.yml"), project);
  if (line) writeFileSync(join(root, "stacks/Pulumi.prod.yml"), `config:\n  ${line}\n`);
  const settings = Object.entries({ ...MINIMAL, pullSecret: pullSecret("a:b"), ...arrived });
  const texts = settings.flatMap(([key, value]) =>
    value === undefined ? [] : [[`shiftyard:${key}`, typeof value === "string" ? value : JSON.stringify(value)]],
  );
  pulumi.runtime.setAllConfig(Object.fromEntries(texts));
  return checkSettings(stackSettings(), { installed });
}

test.each([
  ["tags: {a: 0123}", { tags: { a: 83 } }],
  ["tags: {a: 1.10}", { tags: { a: 1.1 } }],
  ["tags: {a: True}", { tags: { a: true } }],
  ["tags: {a: 2027-01-01}", { tags: { a: "2027-01-01 00:00:00 +0000 UTC" } }],
  ["tags: {0123: a}", { tags: { 83: "a" } }],
  ["version: 4.20", { version: "4.2" }],
  ["workers: {count: 010}", { workers: { count: 8 } }],
])("%s is refused, also for a running cluster", (line, arrived) => {
  const { config, problems } = update(arrived, line, { installed: true });
  expect([config, lines(problems)]).toEqual([
    undefined,
    [expect.stringMatching(/Pulumi reads as|is (010|4\.20), but/)],
  ]);
});

test("a value of the project's file is refused too", () => {
  const project = `${PROJECT}config:\n  tags: {value: {a: 0123, b: 2027-01-01}}\n`;
  const { problems } = update({ tags: { a: 83, b: "2027-01-01T00:00:00Z" } }, undefined, { project });
  expect(lines(problems)).toEqual([expect.stringContaining("is 0123"), expect.stringContaining("is 2027-01-01")]);
});

test("what pulumi config set --path writes passes without a word", () => {
  const tags = { a: "0123", b: 300, c: true, d: "1.10" };
  const { config, problems } = update({ tags }, `tags: ${JSON.stringify(tags)}`);
  expect([config.tags, problems]).toEqual([{ a: "0123", b: "300", c: "true", d: "1.10" }, []]);
});

test("a file that Pulumi has not used refuses nothing", () => {
  expect(update({ tags: { a: "0123" } }, "tags: {a: 0123, b: 1.10}").problems).toEqual([]);
  expect(update({}, "[ not YAML").problems).toEqual([]);
});

test("a number from elsewhere in the place of text cannot be judged, and gets a warning", () => {
  const { config, problems } = update({ tags: { a: 83 }, workers: { count: 3 } });
  expect([config.tags, lines(problems)]).toEqual([{ a: "83" }, [expect.stringMatching(/^tags\.a .*in quotes there/)]]);
});

test("a running cluster keeps the name that it was made with", () => {
  expect(update({ name: "83" }, "name: 0123").config).toBeUndefined();
  expect(update({ name: "83" }, "name: 0123", { installed: true }).config.name).toBe("83");
});

test("an integer of 64 bits keeps its digits", () => {
  const nodes = '{"sysctls":{"kernel.shmall":9223372036854775807}}';
  expect(update({ nodes }, `nodes: ${nodes}`).config.nodes.sysctls).toEqual({ "kernel.shmall": "9223372036854775807" });
});

test("the variables of 3.11 keep their types", () => {
  const variables = {
    osm_api_server_args: { "max-requests-inflight": ["300"] },
    openshift_master_audit_config: ["true", true, 1, 0.5],
  };
  expect(update({ ...V3, openshift3: { variables } }).config.openshift3.variables).toEqual(variables);
});
