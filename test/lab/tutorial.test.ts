// The manual's tutorial: each section's commands, as the page has them.
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import execa from "execa";
import { codeBlocks, readPage } from "../support/manual";
import { leftovers, machine, world } from "./support/machines";
import { MINUTES, Stack } from "./support/stack";

jest.setTimeout(31 * MINUTES);

const SECTIONS = new Map(
  readPage("docs/start/tutorial.md")
    .split(/^## /m)
    .slice(1)
    .map((text) => [text.split("\n")[0], codeBlocks(text, "sh").join("")]),
);
/** A lab has its dependencies and its logins already. */
const SET_UP = "Before you start";
/** Pulumi gets a yes to each question. In a checkout, npx would otherwise build the package again. */
const ENVIRONMENT = { PULUMI_SKIP_CONFIRMATIONS: "true", npm_config_ignore_scripts: "true" };

const own = new Stack("aws-integrated");
const followed = [];

/** Runs a section in a shell that has what the earlier ones exported, and returns all that it printed. */
async function follow(heading) {
  const exported = followed.flatMap((earlier) => SECTIONS.get(earlier).match(/^export .*/gm) ?? []);
  followed.push(heading);
  const script = [...exported, SECTIONS.get(heading)].join("\n");
  // Pulumi ignores SIGTERM while a step runs. `timeout` kills the shell's children too.
  const { all, failed } = await execa("timeout", ["--signal=KILL", "30m", "bash", "-euxc", script], {
    cwd: own.cwd,
    env: ENVIRONMENT,
    input: "",
    all: true,
    reject: false,
  });
  if (failed) throw new Error(`"${heading}" failed:\n${all.slice(-8000)}`);
  return all;
}

const readyNodesIn = (output) => output.match(/^\S+ +Ready /gm) ?? [];

beforeAll(async () => {
  const { stdout } = await own.spawn(["config", "get", "pullSecret"]);
  writeFileSync(join(own.cwd, "pull-secret.txt"), stdout);
});

test("the stack file is valid, and the bastion is its single point of failure", async () => {
  expect(await follow("Describe the cluster")).toMatch(
    /is valid: .* 3 masters and 2 workers\n +Single points of failure: the bastion/,
  );
});

test("two updates install the cluster and delete the bootstrap machine", async () => {
  await follow("Install it");
  expect([(await world()).machines.length, await machine("bootstrap")]).toEqual([6, undefined]);
});

test("the kubeconfig shows five nodes", async () => {
  const output = await follow("Log in");
  expect(readyNodesIn(output)).toHaveLength(5);
  expect(output).toContain("https://console-openshift-console.apps.ocp.example.com");
});

test("the report calls the scaling safe, and the worker joins", async () => {
  const output = await follow("Scale it");
  expect(output).toMatch(/^## \S+ Safe in `demo`/m);
  expect(readyNodesIn(output)).toHaveLength(6);
  expect(output).toMatch(/^\S+-batch-/m);
});

test("the backup is here and in the bucket, and all is well", async () => {
  const output = await follow("Back it up");
  const archive = readdirSync(join(own.cwd, "vault")).find((file) => file.endsWith(".tar.gz"));
  expect(output).toContain(`${archive}.cms`);
  expect(output).toContain("All is well.");
});

test("the destroy leaves nothing", async () => {
  await follow("Remove it");
  expect(await leftovers()).toEqual([]);
});

test("that was every section", () => {
  expect([SET_UP, ...followed]).toEqual([...SECTIONS.keys()]);
});
