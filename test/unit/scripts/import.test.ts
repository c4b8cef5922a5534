import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { importFiles } from "../../../scripts/import";

let folder;
let notes;
const at = (name) => join(folder, name);

function write(files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(at(name)), { recursive: true });
    writeFileSync(at(name), text);
  }
}

const run = (...names) => importFiles(names.map(at), { out: at("Pulumi.prod.yaml") });
const stackFile = () => readFileSync(at("Pulumi.prod.yaml"), "utf8");

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "shiftyard-import-"));
  notes = "";
  jest.spyOn(process.stderr, "write").mockImplementation((text) => Boolean((notes += text)));
  write({ hosts: "[OSEv3:vars]\ndebug_level=1" });
});

afterEach(() => {
  jest.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

test("--out writes a new file", async () => {
  await run("hosts");
  expect(stackFile()).toContain("debug_level: 1");
  expect(notes).toContain(`Wrote ${at("Pulumi.prod.yaml")}`);
});

test("--out leaves a file that exists as it is", async () => {
  write({ "Pulumi.prod.yaml": "encryptionsalt: mine" });
  await expect(run("hosts")).rejects.toThrow(/Pulumi\.prod\.yaml exists/);
  expect(stackFile()).toBe("encryptionsalt: mine");
});

test("--out makes no file if the import fails", async () => {
  write({ hosts: "[nodes]\na[3:1]" });
  await expect(run("hosts")).rejects.toThrow(/has a range/);
  expect(existsSync(at("Pulumi.prod.yaml"))).toBe(false);
});

test("--out names a folder that is missing", async () => {
  await expect(importFiles([at("hosts")], { out: at("no/file") })).rejects.toThrow(`${at("no")} does not exist.`);
});

test("group_vars stands for the files that Ansible reads in it", async () => {
  write({
    "group_vars/OSEv3/main.yml": "debug_level: 2",
    "group_vars/OSEv3/.main.yml.swp": "\0",
    "group_vars/OSEv3/README.md": "{",
    "group_vars/OSEv3/vault.yml": "$ANSIBLE_VAULT;1.1;AES256\n00",
  });
  await run("group_vars", "hosts", "group_vars/OSEv3/main.yml");
  expect(stackFile()).toContain("debug_level: 2");
  expect(notes).toMatch(/vault\.yml .* It is encrypted/);
  expect(notes).not.toContain("Ansible also read");
});

test("the notes tell of a group_vars beside the inventory that was not named", async () => {
  write({ "group_vars/all.yml": "debug_level: 2" });
  await run("hosts");
  expect(notes).toContain(`Ansible also read ${at("group_vars")}`);
});
