import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describeSetting, keysOf } from "../../../model/config/describe";
import { schema } from "../../../model/config/schema";
import { expectGolden, ROOT } from "../../support/golden";

function rows(path) {
  if (keysOf([...path, "NAME"]).length > 0) return rows([...path, "NAME"]);
  if (keysOf(path).length > 0) return keysOf(path).flatMap((key) => rows([...path, key]));
  const { title, description, default: value } = describeSetting(path);
  const listed = describeSetting(path.slice(0, -1)).required?.includes(path.at(-1));
  const required = listed || (path.length === 1 && !schema.shape[path[0]].safeParse(undefined).success);
  const shown = value === undefined || typeof value === "object" ? "" : `\`${value}\``;
  return [`| \`${path.join(".")}\` | ${title} | ${required ? "required" : shown} | ${description} |\n`];
}

test("docs/settings.md lists what the schema has", () => {
  const [introduction] = readFileSync(join(ROOT, "docs/settings.md"), "utf8").split("| Key ");
  const table = `| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |\n${rows([]).join("")}`;
  expect(table).not.toContain("undefined");
  expectGolden("docs/settings.md", introduction + table);
});
