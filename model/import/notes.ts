// What an import tells its user. It names variables and settings, and shows no value that the stack file lacks.
import { quote } from "shlex";
import { meaningOf } from "../config/describe";
import { FILL_IN } from "../config/values";
import type { Gap, Path } from "./draft";
import type { Imported, Note } from "./index";
import { placeText } from "./source";

const WIDEST_COLUMN = 48;

const HEADINGS: Record<Note["kind"], string> = {
  carried: "Carried over",
  default: "Not set, so the old default is carried over",
  empty: "Empty, so there is nothing to carry",
  overridden: "Set more than once",
  "left out": "Left out",
  unknown: "Unknown, and left out",
};

export function notesOf({ system, notes, differences, gaps, problems }: Imported): string {
  const ofKind = (kind: string): string[][] =>
    notes
      .filter((note) => note.kind === kind)
      .map((note) => [...(note.file ? [placeText(note)] : []), note.name.slice(0, 100), note.text]);
  const sections: [string, string[][]][] = [
    ...Object.entries(HEADINGS).map(([kind, heading]): [string, string[][]] => [heading, ofKind(kind)]),
    ["What else differs", differences.map((text) => [text])],
    ["What shiftyard check says so far", problems.map(({ path, message }) => [path, message])],
    [
      `Replace ${FILL_IN} in the stack file`,
      gaps.filter(({ secret }) => !secret).map((gap) => [pulumiPath(gap.path), hintOf(gap)]),
    ],
    [
      "Then set the secrets. A command that reads no file asks for the value",
      gaps.filter(({ secret }) => secret).flatMap(commandOf),
    ],
  ];
  const shown = sections.filter(([, rows]) => rows.length > 0).map(([heading, rows]) => `${heading}\n${table(rows)}`);
  return [`Imported from ${system.title}.\n`, ...shown].join("\n");
}

function originOf({ from }: Gap): string {
  return from?.file ? `${from.name} at ${placeText(from)}` : "";
}

function hintOf(gap: Gap): string {
  const setting = gap.path.slice(0, typeof gap.path.at(-1) === "number" ? -1 : undefined);
  const meaning = meaningOf(setting);
  return [gap.hint ?? meaning, originOf(gap) && `See ${originOf(gap)}.`].filter(Boolean).join(" ");
}

function commandOf(gap: Gap): string[][] {
  const { path, input = path[0] === "pullSecret" ? "pull-secret.txt" : undefined, hint } = gap;
  const about = [originOf(gap) && `From ${originOf(gap)}.`, hint].filter(Boolean).join(" ");
  const key = `${path.length > 1 ? "--path " : ""}${quote(pulumiPath(path))}`;
  const file = input?.replace(
    /^(~\/)?(.*)$/s,
    (_, home: string | undefined, rest: string) => (home ?? "") + quote(rest),
  );
  return [...(about ? [[`# ${about}`]] : []), [`pulumi config set --secret ${key}${file ? ` < ${file}` : ""}`]];
}

/** As `pulumi config set --path` reads it. */
export function pulumiPath(path: Path): string {
  const parts = path.map((key) => {
    if (typeof key === "number") return `[${key}]`;
    return /^[a-z_][\w-]*$/i.test(key) ? `.${key}` : `["${key.replaceAll('"', '\\"')}"]`;
  });
  return parts.join("").slice(1);
}

function table(rows: string[][]): string {
  const widths = [0, 1].map((column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number): string => cell.padEnd(Math.min(WIDEST_COLUMN, widths[column] ?? 0));
  // A line break in a name would start a line that looks like a command.
  return rows
    .map(
      (row) =>
        `  ${row
          .map(pad)
          .join("   ")
          .trimEnd()
          .replace(/\p{Cc}/gu, "?")}\n`,
    )
    .join("");
}
