import { join } from "node:path";
import execa from "execa";
import { expectGolden, ROOT } from "../../support/golden";
import { settingsType } from "../../support/settings-type";

test("the type of the component's settings has what the schema has", async () => {
  const path = "stacks/settings.ts";
  const prettier = join(ROOT, "node_modules/.bin/prettier");
  const { stdout } = await execa(prettier, ["--stdin-filepath", path], { cwd: ROOT, input: settingsType() });
  expectGolden(path, `${stdout}\n`);
});
