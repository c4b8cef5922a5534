import { load } from "js-yaml";
import { readPredecessorFile } from "../../io/predecessor-file";
import { importSources } from "../../model/import";
import { notesOf } from "../../model/import/notes";

/** Imports files that are given as their names and texts. */
export async function runImport(files) {
  const sources = [];
  for (const [name, text] of Object.entries(files)) sources.push(await readPredecessorFile(name, text));
  const imported = importSources(sources);
  const entries = Object.entries(load(imported.stackFile).config);
  const settings = Object.fromEntries(entries.map(([key, value]) => [key.replace("shiftyard:", ""), value]));
  const noteOn = (name) => imported.notes.findLast((note) => note.name === name);
  return { ...imported, settings, noteOn, text: notesOf(imported) };
}
