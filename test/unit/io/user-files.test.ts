import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { readUserFiles } from "../../../io/user-files";
import { configOf, lines } from "../../support/stacks";

const object = (name) => `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\nmode: 0644\n`;
const elf = (machine) => Buffer.from(`7f454c46${"00".repeat(14)}${machine}`, "hex");

let folder;
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), "shiftyard-"))));
afterEach(() => rmSync(folder, { recursive: true }));

async function read(saved, nested = { manifests: Object.keys(saved) }) {
  for (const [name, content] of Object.entries(saved)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const { files, problems } = await readUserFiles(configOf({ cloud: "gcp", kind: "nested", nested }), folder);
  return { ...files, problems: lines(problems) };
}

test("each object gets a file with its text unchanged, however the file was saved", async () => {
  const text = `# mine\n---\n${object("a")}--- # next\n${object("b")}---\n`;
  const wanted = { manifests: { "m.yaml": object("a"), "m-2.yaml": object("b") }, problems: [] };
  expect(await read({ "m.yaml": text })).toEqual(wanted);
  expect(await read({ "m.yaml": `\uFEFF${text.replaceAll("\n", "\r\n")}` })).toEqual(wanted);
});

test("a folder gives its manifests, and none of an editor's files", async () => {
  const saved = { "m/a.YML": object("a"), "m/.a.yaml": "", "m/a.yaml~": "", "m/README.md": "" };
  expect(await read(saved, { manifests: ["m"] })).toEqual({ manifests: { "a.yml": object("a") }, problems: [] });
});

test.each([
  ["broken YAML", { "a.yaml": `${object("a")}---\ndata: "CANARY\n` }, /"a\.yaml", which is not valid YAML at line 8/],
  ["no name", { "a.yaml": "apiVersion: v1\nkind: CANARY\n" }, /needs apiVersion, kind and metadata\.name/],
  ["no object", { "a.yaml": "# later\n" }, /holds no object/],
  ["UTF-16", { "a.yaml": Buffer.from(`\uFEFF${object("a")}`, "utf16le") }, /UTF-8/],
  ["another ending", { "a.txt": object("a") }, /must end in \.yaml/],
  ["one name twice", { "x/a.yaml": object("a"), "y/a.yaml": object("b") }, /second file called a\.yaml/],
  ["too much", { "a.yaml": `${object("a")}#${"x".repeat(512 * 1024)}` }, /limit of 512 KB/],
])("%s is refused, and not quoted", async (_, saved, message) => {
  const { problems } = await read(saved);
  expect(problems).toEqual([expect.stringMatching(message)]);
  expect(problems[0]).not.toContain("CANARY");
});

test.each([
  ["missing", /does not exist/],
  [".", /is not a file/],
  ["for-arm", /not a program for Linux on x86_64/],
  ["packed", /Unpack it/],
])("the installer %s is refused", async (installer, message) => {
  const saved = { "for-arm": elf("b700"), packed: Buffer.from("1f8b08", "hex") };
  expect((await read(saved, { installer })).problems).toEqual([expect.stringMatching(message)]);
});

test("an installer for Linux on x86_64 is known by its content", async () => {
  const checksum = async (end) => (await read({ mine: elf(`3e00${end}`) }, { installer: "mine" })).installer.sha256;
  expect(await checksum("01")).not.toBe(await checksum("02"));
});
