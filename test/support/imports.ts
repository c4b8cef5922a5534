import { dump, load } from "js-yaml";
import { readPredecessorFile } from "../../io/predecessor-file";
import { checkStackFile } from "../../model/config/stack-file";
import { importSources } from "../../model/import";
import { notesOf, pulumiPath } from "../../model/import/notes";
import { errorsIn } from "../../model/problems";
import { lines } from "./stacks";

/** Imports files, given as their names and texts. */
export async function imported(files) {
  const sources = [];
  for (const [name, text] of Object.entries(files)) sources.push(await readPredecessorFile(name, text));
  const result = importSources(sources);
  const entries = Object.entries(load(result.stackFile).config);
  return {
    ...result,
    settings: Object.fromEntries(entries.map(([key, value]) => [key.replace("shiftyard:", ""), value])),
    text: notesOf(result),
    noteOn: (name) => result.notes.findLast((note) => note.name === name),
    hintFor: (setting) => result.gaps.find(({ path }) => pulumiPath(path) === setting)?.hint,
  };
}

/** What `check` refuses once each FILL_IN has its answer. */
export function errorsOnceFilledIn({ stackFile, gaps }, answers = {}) {
  const known = { version: "4.20.33", "adminCidrs[0]": "198.51.100.0/24", ...answers };
  const file = load(stackFile);
  for (const { path, secret } of gaps) {
    const keys = [`shiftyard:${path[0]}`, ...path.slice(1)];
    const block = keys.slice(0, -1).reduce((inner, key) => inner[key], file.config);
    block[keys.at(-1)] = secret ? { secure: "v1:sealed" } : (known[pulumiPath(path)] ?? "FILL_IN");
  }
  return lines(errorsIn(checkStackFile(dump(file)).problems));
}
