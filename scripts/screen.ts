import { isBlock, type Settings } from "../model/config/paths";
import { LARGEST_FILE_BYTES } from "../model/config/pulumi-file";
import { screenEdits } from "../model/config/unreviewed";
import { Invalid } from "../model/config/values";
import { readVerbatim, writeVerbatim, writeVerbatimJson } from "../model/config/verbatim-yaml";
import { Failure } from "./failure";
import { projectOfFile } from "./project";
import { readUpTo } from "./read-file";

const MOST_NAMED = 20;
/** This exit code is not 1, which means that a file could not be read. */
const SOME_WITHHELD = 2;

export function screen(reviewed: string, proposed: string): void {
  const { file, withheld } = screenEdits(read(reviewed), read(proposed), projectOfFile(reviewed));
  process.stdout.write(reviewed.endsWith(".json") ? writeVerbatimJson(file) : writeVerbatim(file));
  if (withheld.length === 0) return;
  const more = withheld.length > MOST_NAMED ? [`and ${withheld.length - MOST_NAMED} more`] : [];
  console.error([...withheld.slice(0, MOST_NAMED), ...more].join("\n"));
  process.exitCode = SOME_WITHHELD;
}

function read(path: string): Settings {
  try {
    const document = readVerbatim(readUpTo(path, LARGEST_FILE_BYTES, "stack file"));
    if (isBlock(document) && isBlock(document.config)) return document;
    throw new Invalid('has no block "config".');
  } catch (error) {
    throw error instanceof Invalid ? new Failure(`${path} ${error.message}`) : error;
  }
}
