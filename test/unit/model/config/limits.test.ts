// Input past a limit is refused by that limit alone, before a rule has spent time on it.
import { checkStackFile } from "../../../../model/config/stack-file";
import { errorsOf, lines, stackFile, V3 } from "../../../support/stacks";

const many = (count, value) => Object.fromEntries(Array.from({ length: count }, (_, index) => [`p${index}`, value]));
const problemsOf = (line, settings = {}) =>
  lines(checkStackFile(`${stackFile(settings)}  shiftyard:${line}\n`).problems);
const flow = (count, value) =>
  `{${Object.keys(many(count))
    .map((key) => `${key}: ${value}`)
    .join(", ")}}`;
const names = Object.keys(many(500)).join(" ");

test.each([
  ["20,000 pools of 500", `pools: ${flow(20_000, "{count: 500}")}`, "pools has 20000 entries, but the limit is 500."],
  [
    "500 pools of 500",
    `pools: ${flow(500, "{count: 500}")}`,
    "pools make 250002 workers in all, but the limit is 500.",
  ],
  ["machines left out", `pools: ${flow(20, `{count: 500, without: ${names}}`)}`, "pools leave out 10000 machines"],
  ["rebuilds", `rebuild: ${flow(1001, 1)}`, "rebuild has 1001 entries"],
  ["addresses", `network: {addresses: ${flow(1001, "10.0.0.9")}}`, "network.addresses has 1001 entries"],
  ["variables", `openshift3: {variables: ${flow(2001, "a")}}`, "openshift3.variables has 2001 entries", V3],
  ["aliases of a block", `pools: {a: &a {labels: ${flow(400, "a")}}, b: ${flow(400, "*a")}}`, "has too many values"],
  ["aliases of a text", `tags: {a: &a ${"a".repeat(100_000)}, b: ${flow(50, "*a")}}`, "has over 4 MB of text"],
  ["JSON in a text", `tags: "${"[".repeat(100_000)}${"]".repeat(100_000)}"`, "over 30 levels"],
])("%s", (_, line, message, settings = {}) => {
  expect(problemsOf(line, settings)).toEqual([expect.stringContaining(message)]);
});

test("machines that are left out do not count as workers", () => {
  const withSpare = (without) => errorsOf({ workers: { count: 500, without }, pools: { gpu: { count: 1 } } });
  expect(withSpare([])).toEqual(["pools make 501 workers in all, but the limit is 500."]);
  expect(withSpare(["worker-7"])).toEqual([]);
});
