// Puts any text into Markdown as text. Only in code does GitHub make no link, mention or reference of it.

const UNPRINTABLE = /[^\P{Cc}\n\t]|\p{Cf}|[\u2028\u2029]/gu;

function ticksFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** For a line that is no row of a table. */
export function code(text: string): string {
  const line = text.replace(/\s+/g, " ").replace(UNPRINTABLE, "\uFFFD");
  const ticks = ticksFor(line, 1);
  const pad = line === "" || line.includes("`") ? " " : "";
  return `${ticks}${pad}${line}${pad}${ticks}`;
}

/** Names such as worker-3 need nothing. A commit's hash, or a number after "gh-", would become a link. */
export function word(text: string): string {
  return /^[a-z][a-z\d -]*$/i.test(text) && !/gh-\d|[\da-f]{7}/i.test(text) ? text : code(text);
}

/** It takes at most `bytes`, and says how many lines were left out. */
export function block(text: string, language: string, bytes: number): string {
  const lines = text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, "\uFFFD").split("\n").map(shorten);
  const ticks = ticksFor(lines.join("\n"), 3);
  const kept = fitting(lines, bytes - 2 * ticks.length - 50);
  const more = kept.length < lines.length ? [`… and ${lines.length - kept.length} more lines`] : [];
  return [ticks + language, ...kept, ...more, ticks].join("\n");
}

const LONGEST_LINE = 500;

export function shorten(line: string): string {
  return line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE).replace(/\p{Cs}$/u, "")}…` : line;
}

/** As many of the first lines as `bytes` hold. */
export function fitting(lines: string[], bytes: number): string[] {
  let left = bytes;
  return lines.filter((line) => (left -= Buffer.byteLength(line) + 1) >= 0);
}
