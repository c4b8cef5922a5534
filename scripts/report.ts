import { reportOn, type Report } from "../model/report";
import { LEVELS } from "../model/report/effect";
import { keyOf, toJson } from "../model/report/json";
import { toMarkdown } from "../model/report/markdown";
import { failedPreview, HIDDEN, readPreview, type Preview } from "../model/report/preview";
import { Failure } from "./failure";
import { LARGEST_OUTPUT_BYTES, runPulumi } from "./pulumi";
import { readUpTo } from "./read-file";

export interface ReportOptions {
  stack?: string;
  file?: string;
  refresh?: boolean;
  failOn?: string;
  json?: boolean;
  /** In seconds. */
  timeout: number;
}

export const THRESHOLDS = [...LEVELS.slice(1).map(keyOf), "drift"];

/** This exit code is not 1, which means that the report could not be written. */
const THRESHOLD_MET = 2;

export function report(options: ReportOptions): void {
  const preview = options.file === undefined ? runPreview(options) : readFile(options.file);
  const made = reportOn(preview, options.stack);
  process.stdout.write(options.json ? toJson(made) : toMarkdown(made));
  if (options.failOn && meets(made, options.failOn)) process.exitCode = THRESHOLD_MET;
}

function meets({ verdict, drift }: Report, threshold: string): boolean {
  if (threshold === "drift") return drift || verdict === "refused";
  return LEVELS.indexOf(verdict) >= LEVELS.map(keyOf).indexOf(threshold);
}

function runPreview({ stack, refresh, timeout }: ReportOptions): Preview {
  if (stack === undefined) throw new Failure("Name a stack with -s, or the output of pulumi preview --json with -f.");
  const { stdout, failure } = runPulumi(["preview", "--json", ...(refresh ? ["--refresh"] : [])], stack, timeout);
  const preview = parse(stdout) ?? failedPreview(failure ?? "Pulumi wrote no preview.");
  return failure && preview.errors.length === 0 ? { ...preview, errors: [failure] } : preview;
}

function readFile(path: string): Preview {
  const text = readUpTo(path, LARGEST_OUTPUT_BYTES, "preview");
  const preview = parse(text);
  if (preview && (preview.outputs.sshPrivateKey ?? HIDDEN) !== HIDDEN) {
    throw new Failure(`${path} was made with --show-secrets. Delete it, and preview without that.`);
  }
  if (preview) return preview;
  // Pulumi writes no JSON if it fails before the program starts. Any other file may hold secrets, and is not quoted.
  if (text.trim() === "") return failedPreview("Pulumi wrote no preview. Its standard error says why.");
  if (/^\s*(warning: .*\s+)*error: /.test(text)) return failedPreview(text.trim());
  const hint = text.includes("\0") ? " Save it as UTF-8." : "";
  throw new Failure(`${path} is not the whole output of pulumi preview --json.${hint}`);
}

/** Standard error may have gone into the same file, before and after the JSON. */
function parse(text: string): Preview | undefined {
  const json = text.slice(text.search(/^[ \t]*\{/m), text.lastIndexOf("}") + 1);
  try {
    return readPreview(JSON.parse(json));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}
