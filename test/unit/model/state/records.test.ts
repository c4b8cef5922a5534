import { hideRecords, RECORD_KEYS, revealRecords } from "../../../../model/state/records";

const records = { state: { format: 2 }, settingsRecord: { name: "ocp" }, sizeRecord: { small: { vcpus: 2 } } };

test("only the documented outputs have names that Pulumi prints", () => {
  const printed = Object.keys(hideRecords({ apiUrl: "url", ...records })).filter((name) => !name.startsWith("__"));
  expect(printed).toEqual(["apiUrl"]);
});

test.each([
  ["this release", hideRecords(records)],
  ["an earlier release", records],
  ["this release, beside those of an earlier one", { state: {}, settingsRecord: {}, ...hideRecords(records) }],
])("the records are read as %s has stored them", (_, stored) => {
  const fetched = Object.fromEntries(RECORD_KEYS.map((name) => [name, stored[name]]));
  expect(revealRecords(fetched)).toMatchObject(records);
});

test("a stack without outputs has no records", () => {
  expect(revealRecords({})).toStrictEqual({});
});
