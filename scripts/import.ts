import { readPredecessorFile } from "../io/predecessor-file";
import { LARGEST_FILE_BYTES } from "../model/config/pulumi-file";
import { importSources } from "../model/import";
import { notesOf } from "../model/import/notes";
import { Unreadable, type Source } from "../model/import/source";
import { Failure } from "./failure";
import { readUpTo } from "./read-file";

export async function importFiles(files: string[]): Promise<void> {
  try {
    const sources: Source[] = [];
    for (const file of new Set(files)) {
      sources.push(await readPredecessorFile(file, readUpTo(file, LARGEST_FILE_BYTES, "file to import")));
    }
    const imported = importSources(sources);
    process.stdout.write(imported.stackFile);
    process.stderr.write(notesOf(imported));
  } catch (error) {
    throw error instanceof Unreadable ? new Failure(error.message) : error;
  }
}
