// Files that were copied from a web page or a chat.
import { readPredecessorFile } from "../../../../io/predecessor-file";
import { readProject } from "../../../../model/config/project";
import { checkStackFile } from "../../../../model/config/stack-file";
import { lines, stackFile } from "../../../support/stacks";

test.each([
  ["```yaml\nname: a\nmain: b\n```\n", "Line 1 is a Markdown fence"],
  ["# ours\nname:\u00a0a\nmain: b\nother: c\n", "Line 2 has a no-break space"],
])("the error of %j names its cause, in every kind of file", async (text, cause) => {
  expect(lines(checkStackFile(text).problems).join()).toContain(cause);
  expect(() => readProject("Pulumi.yaml", text)).toThrow(cause);
  await expect(readPredecessorFile("group_vars/all.yml", text)).rejects.toThrow(cause);
});

test("a no-break space that turns a block into text is named beside the error", () => {
  const text = `${stackFile()}  shiftyard:workers:\n    count:\u00a05\n`;
  expect(lines(checkStackFile(text).problems)).toEqual([
    expect.stringMatching(/^workers /),
    expect.stringMatching(/^line 11 has a no-break space/),
  ]);
});

test("a sound file may have one in its text", () => {
  const text = `${stackFile()}  other:note: |\n    see:\u00a0this\n`;
  expect(checkStackFile(text).problems).toEqual([]);
});
