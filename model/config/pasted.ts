// What text brings along from a web page or a chat. A parser of YAML stumbles elsewhere, and does not name the cause.

const TRACES: [RegExp, string][] = [
  [/^```/, "is a Markdown fence. Remove it."],
  [/^ *(- +)?([\w.:-]+:|-)?\u00a0/, "has a no-break space, which is no space to YAML. Type it again."],
];

/** The first such line. It may be sound, as in a block of text, so this only explains an error that was found. */
export function findPasted(text: string): { line: number; message: string } | undefined {
  for (const [index, content] of text.split(/\r\n?|\n/).entries()) {
    const [, message] = TRACES.find(([pattern]) => pattern.test(content)) ?? [];
    if (message) return { line: index + 1, message };
  }
  return undefined;
}

/** A sentence to follow a parser's message, if there is one. */
export function pastedHint(text: string): string {
  const found = findPasted(text);
  return found ? ` Line ${found.line} ${found.message}` : "";
}
