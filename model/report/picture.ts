// The cluster as a Mermaid flowchart. Its labels are shiftyard's own words, and names of letters and digits.
import type { Report } from ".";
import { poolOf } from "./effect";
import type { Action } from "./resources";
import { runsOf } from "./runs";

const MARKS: Record<Action, string> = {
  create: "added",
  import: "added",
  update: "changed",
  replace: "replaced",
  delete: "removed",
};

/** With a text colour of their own, to be read on a light and a dark page. */
const STYLES: Record<string, string> = {
  added: "fill:#dafbe1,stroke:#1a7f37",
  changed: "fill:#fff8c5,stroke:#9a6700",
  replaced: "fill:#ffebe9,stroke:#cf222e",
  removed: "fill:#ffebe9,stroke:#cf222e,stroke-dasharray:4",
};

const MOST_RUNS = 6;

export function pictureOf({ machines, resources, hasNfs }: Report): string {
  const touched = resources.filter(
    ({ kind, name }) => kind === "machine" || kind === "power" || (kind === "volume" && name === "nfs"),
  );
  const marks = new Map(
    touched.toReversed().map(({ name, kind, action }) => [name, MARKS[kind === "power" ? "update" : action]]),
  );
  const all = [...new Set([...machines, ...marks.keys()])].filter((name) => /^[a-z][a-z\d]*(-\d+)?$/.test(name));
  const box = (id: string, label: string, mark?: string, [open, close]: string[] = ["[", "]"]): string =>
    `${id}${open}"${label}${mark ? `: ${mark}` : ""}"${close}${mark ? `:::${mark}` : ""}`;

  const entry = all.includes("host") ? "host" : "bastion";
  const lines = [box(entry, entry, marks.get(entry))];
  if (all.includes("standby")) lines.push(`${entry} --- ${box("standby", "standby", marks.get("standby"))}`);
  if (hasNfs) lines.push(`${entry} --- ${box("nfs", "NFS volume", marks.get("nfs"), ["[(", ")]"])}`);
  const nodes = all.filter((name) => name.includes("-"));
  for (const [number, pool] of [...new Set(nodes.map(poolOf))].entries()) {
    const members = nodes.filter((name) => poolOf(name) === pool);
    const boxes = [undefined, ...Object.keys(STYLES)].flatMap((mark) => {
      const alike = members.filter((name) => marks.get(name) === mark);
      const runs = runsOf(alike).map((run) => run.join(" to "));
      return (runs.length > MOST_RUNS ? [`${alike.length} machines`] : runs).map((label) => ({ label, mark }));
    });
    const contents = boxes.map(({ label, mark }, index) => `  ${box(`pool${number}_${index}`, label, mark)}`);
    lines.push(`subgraph pool${number}["${pool}"]`, ...contents, "end", `${entry} --> pool${number}`);
    // Mermaid would fill it with a yellow like that of a change.
    lines.push(`style pool${number} fill:none,stroke:#8c959f`);
  }
  const used = Object.entries(STYLES).filter(([mark]) => lines.some((line) => line.endsWith(`:::${mark}`)));
  const styles = used.map(([mark, style]) => `classDef ${mark} ${style},color:#1f2328`);
  return ["flowchart LR", ...[...lines, ...styles].map((line) => `  ${line}`)].join("\n");
}
