// The manual names only messages, tests, pages and settings that exist.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { load } from "js-yaml";
import { ROOT } from "../../support/golden";
import { errorsOf } from "../../support/stacks";

const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));
const PAGES = ["README.md", "CONTRIBUTING.md", ...readdirSync(join(ROOT, "docs")).map((page) => `docs/${page}`)];

test("every message in troubleshooting.md is in the source", () => {
  const sources = ["ansible", "components", "io", "model", "scripts", "stacks"].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true })
      .filter((file) => /\.(ts|py|yml)$/.test(file))
      .map((file) => read(folder, file).replace(/\s+/g, " ")),
  );
  const messages = found(read("docs/troubleshooting.md"), /^\| `(.+?)` +\|/gm).flat();
  const isIn = (message) => (source) => message.split(" … ").every((part) => source.includes(part));
  expect([messages.length > 40, messages.filter((message) => !sources.some(isIn(message)))]).toEqual([true, []]);
});

test("every pitfall names a test, and every such test exists", () => {
  const rows = found(read("docs/pitfalls.md"), /^\| P(\d\d) (.*)$/gm);
  expect(rows.map(([number]) => Number(number))).toEqual(Array.from({ length: 47 }, (_, index) => index + 1));
  const missing = rows.flatMap(([number, row]) => {
    const tests = found(row, /`((?:unit|lab)\/\S+)` "(.+?)"/g);
    const isThere = ([file, name]) => read("test", file).replace(/\(\s+/g, "(").includes(`("${name}`);
    return tests.length > 0 ? tests.filter((one) => !isThere(one)) : [number];
  });
  expect(missing).toEqual([]);
});

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (file) =>
    found(read(file), /^#+ (.*)$/gm).map(([title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    found(read(page), /\]\((?!https?:)([^)#]*)#?([^)]*)\)/g).flatMap(([path, anchor]) => {
      const file = path ? join(dirname(page), path) : page;
      const leads = existsSync(join(ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));
      return leads ? [] : `${page}: ${path}#${anchor}`;
    }),
  );
  expect(broken).toEqual([]);
});

test.each(found(read("docs/production.md"), /^```yaml\n(.*?)^```/gms))("production.md's %j is valid", (text) => {
  const settings = load(text.replaceAll("shiftyard:", "")) as object;
  const cloud = text.includes("# OpenStack") && { cloud: "openstack", openstack: { externalNetwork: "public" } };
  expect(errorsOf({ ...cloud, ...settings })).toEqual([]);
});
