// The command's guards and its way out, against a script in Pulumi's place. The lab runs it on a cluster.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import execa from "execa";
import { ROOT } from "../../support/golden";
import { pullSecret, stackFile } from "../../support/stacks";

const PULUMI = `#!/bin/sh
echo "$1 $2" >> calls
case "$1 $2" in
  "stack export") cat state.json ;;
  "up --yes") exec sh ./up ;;
  "refresh --yes") cp found.json state.json ;;
esac
`;

let cwd;
const put = (name, text) => writeFileSync(join(cwd, name), text, { mode: 0o755 });
const read = (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : "");
const stateWith = (...types) =>
  JSON.stringify({ deployment: { resources: types.map((type) => ({ urn: `urn:${type}`, type })) } });
const changes = () => read("calls").match(/^(up|destroy)/gm) ?? [];
const stages = () => JSON.parse(read("trial.json")).stages;

function trial(...flags) {
  const args = [join(ROOT, "scripts/shiftyard.js"), "trial", "--stack=prod", "--resize-to=m6i.2xlarge", ...flags];
  return execa(process.execPath, args, {
    cwd,
    env: { PATH: cwd + delimiter + process.env.PATH },
    input: "",
    reject: false,
    timeout: 50_000,
  });
}

beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), "shiftyard-"));
  put("pulumi", PULUMI);
  put("Pulumi.prod.yaml", stackFile({ pullSecret: pullSecret("me:CANARY") }));
  put("state.json", '{"version": 3, "deployment": null}');
  put("found.json", stateWith("random:index:RandomId"));
});
afterEach(() => rmSync(cwd, { recursive: true }));

test("it says what it will make, and makes nothing unasked", async () => {
  const { exitCode, stderr } = await trial();
  expect([exitCode, stderr, changes()]).toEqual([1, expect.stringMatching(/master-2: m6i\.xlarge.*add --yes/s), []]);
});

test.each([
  ["state.json", stateWith("aws:ec2/instance:Instance"), /has resources/],
  ["Pulumi.prod.yaml", stackFile({ nfs: { volumeId: "vol-0123456789abcdef0" } }), /names one of yours/],
])("it touches no stack whose %s holds something of the user's", async (file, text, message) => {
  put(file, text);
  expect([(await trial("--yes")).stderr, changes()]).toEqual([expect.stringMatching(message), []]);
});

test("after a failure it destroys, names what is left, and writes no secret", async () => {
  put("up", `echo 'The login ${btoa("me:CANARY")} failed'; exit 1`);
  put("found.json", stateWith("aws:ebs/volume:Volume", "random:index:RandomId"));
  expect([(await trial("--yes")).exitCode, changes()]).toEqual([1, ["up", "destroy"]]);
  expect(stages()).toMatchObject([
    { stage: "install", passed: false, output: "The login [secret] failed\n" },
    { stage: "destroy", passed: true },
    { stage: "nothing left", output: "The cloud still has:\nurn:aws:ebs/volume:Volume" },
  ]);
});

test("after Ctrl-C it destroys too", async () => {
  put("up", "echo working; exec sleep 40");
  const running = trial("--yes");
  running.stderr.on("data", (text) => String(text).includes("working") && running.kill("SIGINT"));
  expect([(await running).exitCode, changes()]).toEqual([1, ["up", "destroy"]]);
});
