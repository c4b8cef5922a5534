// Turns the files of a predecessor into a stack file, and accounts for every variable in them.
import { distance } from "fastest-levenshtein";
import { keysOf } from "../config/describe";
import { NAMESPACE } from "../config/namespace";
import { checkStackFile } from "../config/stack-file";
import { didYouMean, FILL_IN, UNFILLED } from "../config/values";
import type { Problem } from "../problems";
import { toYaml } from "../render/yaml";
import { inAnsibleOrder } from "./ansible-precedence";
import { Draft, type Gap } from "./draft";
import { installConfig } from "./install-config";
import { openshiftAnsible } from "./openshift-ansible";
import { powervm } from "./powervm";
import {
  isEmpty,
  isMap,
  mapTexts,
  MOST_VARIABLES,
  placeText,
  tooMany,
  Unreadable,
  type Place,
  type Source,
  type Variable,
} from "./source";
import { carry, type Mapping, type System } from "./system";
import { asTerraformReads } from "./terraform";
import { tfOpenshift } from "./tf-openshift";
import { isInVarsFolder } from "./vars-files";

export const SYSTEMS: System[] = [powervm, tfOpenshift, openshiftAnsible, installConfig];

const NEAR = 3;

export interface Note extends Place {
  kind: "carried" | "default" | "empty" | "overridden" | "left out" | "unknown";
  name: string;
  text: string;
}

export interface Imported {
  system: System;
  stackFile: string;
  notes: Note[];
  differences: string[];
  gaps: Gap[];
  /** What `check` finds beside the gaps. */
  problems: Problem[];
}

/** Such as <network_name>, or https://<HOST>:5000. XML, or a named group of a regular expression, is none. */
const PLACEHOLDER = /^(?!.*<\/)(<.*>|[\w/.:@-]*<[\w -]+>[\w/.:@<>-]*)$/;

export function importSources(files: Source[]): Imported {
  const sources = asTerraformReads(files);
  const notes: Note[] = [];
  const system = systemOf(sources);
  const variables = gather(system, system === openshiftAnsible ? [inAnsibleOrder(sources)] : sources, notes);
  const defaults = Object.entries(system.defaults([...variables.keys()]))
    .filter(([name]) => !variables.has(name))
    .map(([name, value]) => ({ name, value, file: "" }));
  for (const variable of defaults) variables.set(variable.name, variable);

  const draft = new Draft(variables);
  for (const name of new Set([...Object.keys(system.mappings), ...variables.keys()])) {
    const variable = variables.get(name);
    if (!variable) continue;
    const note = noteOf(variable, system, draft);
    if (!defaults.includes(variable)) notes.push(note);
    else if (note.kind === "carried") notes.push({ ...note, kind: "default" });
  }
  draft.turnTo();
  const differences = system.finish(draft);
  for (const setting of ["cloud", "name", "baseDomain", "version"]) draft.need(setting);
  draft.need("adminCidrs", undefined, [FILL_IN]);

  const stackFile = stackFileOf(draft, system);
  const problems = checkStackFile(stackFile).problems.filter(({ message }) => message !== UNFILLED);
  const order = ({ file }: Place): number => sources.findIndex((source) => source.file === file);
  notes.sort((a, b) => order(a) - order(b) || (a.line ?? 0) - (b.line ?? 0));
  return { system, stackFile, notes, differences, gaps: draft.gaps(), problems };
}

export function mappingOf({ mappings, families = [] }: System, name: string): Mapping | undefined {
  return Object.hasOwn(mappings, name) ? mappings[name] : families.find(({ has }) => has(name))?.mapping;
}

/** The system that knows the most of each file's names. A file of the user's own variables goes with any. */
function systemOf(sources: Source[]): System {
  let found: { system: System; file: string } | undefined;
  for (const { file, path = [], variables, groups } of sources) {
    if (variables.length > MOST_VARIABLES) throw tooMany({ file });
    const scores = SYSTEMS.map((system) => {
      const names = variables.map(({ name }) => system.spell?.(name) ?? name);
      return names.filter((name) => mappingOf(system, name) ?? isMapIn(system, name)).length;
    });
    const best = SYSTEMS.filter((system, index) =>
      groups || isInVarsFolder(path) ? system === openshiftAnsible : scores[index] === Math.max(1, ...scores),
    );
    if (!best[0] || (found && best.includes(found.system))) continue;
    if (found) {
      const both = `is for ${best[0].title}, but ${found.file} is for ${found.system.title}`;
      throw new Unreadable({ file }, `${both}. Import one system at a time.`);
    }
    found = { system: best[0], file };
  }
  if (found) return found.system;
  const titles = SYSTEMS.map(({ title }) => title).join(", ");
  throw new Unreadable({ file: sources.map(({ file }) => file).join(", ") }, `has no variable of any of ${titles}.`);
}

/** Whether the keys of this variable have mappings of their own. */
function isMapIn({ mappings }: System, name: string): boolean {
  return Object.keys(mappings).some((known) => known.startsWith(`${name}.`));
}

/** The variables that count, by their dotted names. A later one wins, as a whole, unless it is a placeholder. */
function gather(system: System, sources: Source[], notes: Note[]): Map<string, Variable> {
  const latest = new Map<string, Variable>();
  for (const given of sources.flatMap(({ variables }) => variables)) {
    const next = { ...given, ...settleComment(given, system) };
    const isPlaceholder = typeof next.value === "string" && PLACEHOLDER.test(next.value.trim());
    next.value = mapTexts(next.value, (text) => (PLACEHOLDER.test(text.trim()) ? FILL_IN : text));
    const earlier = latest.get(next.name);
    const [loser, winner] = isPlaceholder && earlier && !isEmpty(earlier.value) ? [next, earlier] : [earlier, next];
    if (loser) notes.push(noted(loser, "overridden", `${placeText(winner)} wins.`));
    latest.set(next.name, winner);
    if (latest.size > MOST_VARIABLES) throw tooMany(next);
  }
  const { variables, skipped = [] } = system.prepare?.([...latest.values()], sources) ?? {
    variables: [...latest.values()],
  };
  for (const one of [...sources.flatMap((source) => source.skipped ?? []), ...skipped]) {
    notes.push(noted(one, one.kind ?? "left out", one.why));
  }
  const flat = variables.flatMap((variable) => flatten(system, variable));
  if (flat.length > MOST_VARIABLES) throw tooMany(flat[MOST_VARIABLES] ?? { file: "" });
  return new Map(flat.map((variable) => [variable.name, variable]));
}

/** No setting could take a value with a comment in it. What is passed on to the playbooks stays as they had it. */
function settleComment({ name, withoutComment }: Variable, { mappings }: System): Partial<Variable> {
  if (withoutComment === undefined) return {};
  return Object.hasOwn(mappings, name)
    ? { value: withoutComment, remark: "Ansible took the comment after it for a part of the value. It is dropped." }
    : { remark: "As in Ansible, the comment after it is a part of the value. Remove it, unless that is meant." };
}

function flatten(system: System, variable: Variable, path: string[] = []): Variable[] {
  const { name, value, lineOf } = variable;
  if (isEmpty(value) || !isMapIn(system, name)) return [variable];
  if (!isMap(value)) throw new Unreadable(variable, `${name} must be a block of keys, written out.`);
  return Object.entries(value).flatMap(([key, inner]) => {
    const line = lineOf?.([...path, key]) ?? variable.line;
    return flatten(system, { ...variable, name: `${name}.${key}`, value: inner, line }, [...path, key]);
  });
}

function noteOf(variable: Variable, system: System, draft: Draft): Note {
  const { name, value } = variable;
  const mapping = mappingOf(system, name);
  if (!mapping && !isMapIn(system, name)) return noted(variable, "unknown", suggestionFor(name, system));
  // An empty list or text may be what switches one of the playbooks' defaults off.
  const counts = !isEmpty(value) || (value !== null && !Object.hasOwn(system.mappings, name));
  if (!mapping || !counts) return noted(variable, "empty", "");
  draft.turnTo(variable);
  const said = carry(mapping, draft, name);
  if (draft.reached.size === 0) return noted(variable, "left out", said ?? "It changes nothing.");
  const remarks = [said, variable.remark].filter(Boolean).join(" ");
  return noted(variable, "carried", `${[...draft.reached].join(", ")}${remarks && `. ${remarks}`}`);
}

function suggestionFor(name: string, { mappings, names = [], title, unknown = "" }: System): string {
  const parent = name.slice(0, name.lastIndexOf(".") + 1);
  const typed = name.slice(parent.length).toLowerCase();
  const siblings = Object.keys(mappings)
    .filter((known) => known.startsWith(parent))
    .map((known) => known.slice(parent.length).split(".")[0] ?? "");
  // Long names share long prefixes, so the usual measure would call most of them near.
  const near = (parent ? siblings : siblings.concat(names)).filter(
    (known) => Math.abs(known.length - typed.length) <= NEAR && distance(typed, known.toLowerCase()) <= NEAR,
  );
  return didYouMean(typed, near).trim() || `It is not known as a part of ${title}.${unknown}`;
}

function stackFileOf(draft: Draft, { title }: System): string {
  const own = keysOf([]).map((key) => [`${NAMESPACE}:${key}`, draft.settings[key]]);
  const config = { ...draft.providers, ...Object.fromEntries(own) } as object;
  return `# Imported from ${title}. shiftyard check lists what is yet to be filled in.\n${toYaml({ config })}`;
}

function noted({ file, line, name }: Place & { name: string }, kind: Note["kind"], text: string): Note {
  return { file, line, name, kind, text };
}
