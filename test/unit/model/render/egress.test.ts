// How edits of proxy and trustBundle are merged into a running cluster's own settings.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { renderEgress } from "../../../../model/render/egress";
import { planOf } from "../../../support/stacks";

/** Evaluates an expression among the functions of lib/configure/merge.py, with `given` as its variables. */
function python(expression, given) {
  const program = `import json, sys
from lib.configure import merge
print(json.dumps(eval(sys.argv[1], {**vars(merge), **json.load(sys.stdin)})))`;
  const options = {
    cwd: join(__dirname, "../../../../ansible/programs"),
    input: JSON.stringify(given),
    timeout: 30_000,
  };
  return JSON.parse(execFileSync("python3", ["-B", "-c", program, expression], options).toString());
}

const proxy = (host, noProxy = ".svc") => ({ httpsProxy: `http://${host}:3128`, noProxy });
const OTHERS = { trustedCA: { name: "theirs" } };

describe("an edit of the proxy", () => {
  test.each([
    ["adds one", [{}], OTHERS, proxy("a"), { ...OTHERS, ...proxy("a") }],
    ["changes it", [proxy("a")], proxy("a"), proxy("b"), proxy("b")],
    ["removes it as a whole", [proxy("a")], { ...OTHERS, ...proxy("a", ".svc,.theirs") }, {}, OTHERS],
    ["is not there, and an administrator's stays", [{}], proxy("theirs"), {}, proxy("theirs")],
    ["is not there, and an administrator's removal stays", [proxy("a")], {}, proxy("a"), {}],
    [
      "keeps an administrator's URL and exceptions",
      [proxy("a", ".svc,.old")],
      proxy("theirs", ".svc,.old,.theirs"),
      proxy("a", ".svc,.new"),
      proxy("theirs", ".svc,.theirs,.new"),
    ],
    ["never leaves exceptions without a proxy", [proxy("a")], {}, proxy("a", ".svc,.new"), proxy("a", ".svc,.new")],
    ["never puts * into a list", [proxy("a")], proxy("a", ".svc,.theirs"), proxy("a", "*"), proxy("a", "*")],
    ["is taken back after a failed run", [proxy("a"), proxy("b", ".b")], proxy("b", ".b"), proxy("a"), proxy("a")],
  ])("%s", (_, history, actual, wanted, expected) => {
    const merge = 'merged_proxy(actual, [record_of(one, "") for one in history], wanted)';
    expect(python(merge, { history, actual, wanted })).toEqual(expected);
  });
});

describe("a cluster of an earlier release", () => {
  test.each([
    ["keeps a proxy that was set by hand", {}, proxy("theirs"), {}, [proxy("theirs"), false]],
    ["gets an edit that was dropped", proxy("a"), proxy("a"), proxy("b"), [proxy("b"), false]],
    ["keeps an edit that was made by hand too", {}, proxy("a", ".x"), proxy("a"), [proxy("a", ".x"), false]],
    [
      "gets the exception that this lacks",
      {},
      proxy("a", ".x"),
      proxy("a", ".svc,.own"),
      [proxy("a", ".x,.own"), false],
    ],
    ["keeps its own in a conflict, which is told", proxy("a"), proxy("theirs"), proxy("b"), [proxy("theirs"), true]],
  ])("%s", (_, installed, actual, wanted, expected) => {
    const first = 'first_record(record_of(installed, ""), actual, record_of(wanted, ""), [".own"])';
    const merge = `(lambda record, conflict: [merged_proxy(actual, [record], wanted), conflict])(*${first})`;
    expect(python(merge, { installed, actual, wanted })).toEqual(expected);
  });
});

describe("a bundle", () => {
  const pem = (body) => `-----BEGIN CERTIFICATE-----\n${body}\n-----END CERTIFICATE-----\n`;
  const bundle = `# Theirs\n${pem("AAAA")}${pem("BBBB\nCCCC")}`;

  test("stays as it is for a certificate that it has with other line breaks", () => {
    expect(python("with_certificates(bundle, more)", { bundle, more: pem("BBBBCCCC") })).toBe(bundle);
  });

  test.each([
    [pem("BBBBCCCC"), `# Theirs\n${pem("AAAA")}`],
    [bundle, ""],
  ])("loses the removed certificates alone", (removed, left) => {
    const remove = 'without_certificates(bundle, set(record_of({}, removed)["certificates"]))';
    expect(python(remove, { bundle, removed })).toBe(left);
  });
});

test.each([[[]], [[".corp.example.net", "192.0.2.0/24"]], [["*"]]])("the user's own exceptions are %j", (noProxy) => {
  const https = "http://proxy.example.net:3128";
  const plan = planOf({ proxy: { https, noProxy } });
  expect(renderEgress(plan, { pullSecret: "", proxy: { https } }).ownNoProxy).toEqual(noProxy);
});
