// Finds the lines of keys for the notes of an import. The parser of HCL keeps no positions.

const KEY =
  /(?<![\w.-])([\w.-]+)["']?[ \t]*[=:]|^[ \t]*(?:variable|module|provider|resource|data|output)[ \t]+"([^"]*)"/g;

/** The first key of a path is taken where it is least indented, and each further one where it next occurs. */
export function keyLines(text: string): (path: string[]) => number | undefined {
  const places = new Map<string, { line: number; column: number }[]>();
  for (const [index, line] of text.split("\n").entries()) {
    for (const { 1: key, 2: label = "", index: column } of line.replace(/(^|\s)(#|\/\/).*/, "").matchAll(KEY)) {
      const found = places.get(key ?? label) ?? [];
      found.push({ line: index + 1, column });
      places.set(key ?? label, found);
    }
  }
  return ([first = "", ...below]) =>
    below.reduce(
      (from, key) => places.get(key)?.find(({ line }) => line >= (from ?? 0))?.line ?? from,
      places.get(first)?.toSorted((a, b) => a.column - b.column)[0]?.line,
    );
}
