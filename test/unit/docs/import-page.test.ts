import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describeSetting } from "../../../model/config/describe";
import { SYSTEMS } from "../../../model/import";
import { expectGolden, ROOT } from "../../support/golden";

const MARK = "<!-- The rest is generated from model/import. -->\n";
const code = (names) => names.map((name) => `\`${name}\``).join(", ");

function mappingText({ to, remark, why }) {
  const prose = (text) => text.replaceAll("*", "\\*");
  return why ? `Left out. ${prose(why)}` : `${code(to.split(", "))}${remark ? `. ${prose(remark)}` : ""}`;
}

function section({ title, mappings, families = [] }) {
  const byMapping = new Map();
  for (const [name, mapping] of Object.entries(mappings)) {
    byMapping.set(mappingText(mapping), [...(byMapping.get(mappingText(mapping)) ?? []), name]);
  }
  const rows = [
    ...[...byMapping].map(([text, names]) => `| ${code(names)} | ${text} |\n`),
    ...families.map(({ about, mapping }) => `| ${about} | ${mappingText(mapping)} |\n`),
  ];
  return `\n## ${title}\n\n| Variable | Becomes |\n| --- | --- |\n${rows.join("")}`;
}

test("docs/moving-variables.md lists what becomes of each variable", () => {
  const [introduction] = readFileSync(join(ROOT, "docs/moving-variables.md"), "utf8").split(MARK);
  expectGolden("docs/moving-variables.md", introduction + MARK + SYSTEMS.map(section).join(""));
});

test("every setting that a variable goes to exists", () => {
  const settings = SYSTEMS.flatMap(({ mappings }) =>
    Object.values(mappings).flatMap(({ to }) => to?.split(", ") ?? []),
  );
  expect(settings.length).toBeGreaterThan(100);
  expect(settings.filter((setting) => !setting.includes(":") && !describeSetting(setting.split(".")))).toEqual([]);
});

test.each([
  ["ocp4-upi-powervm", 102, ["ocp_release_name"]],
  ["tf-openshift-3.11", 18, ["provider"]],
])("%s has a mapping for each of its %i variables", (title, count, undeclared) => {
  const names = Object.keys(SYSTEMS.find((system) => system.title === title).mappings).map(
    (name) => name.split(".")[0],
  );
  expect(new Set(names.filter((name) => !undeclared.includes(name))).size).toBe(count);
});
