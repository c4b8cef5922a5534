// Reads an Ansible inventory in its INI form, which no general parser of INI files understands.
import { split } from "shlex";
import { isExactNumber, readYaml } from "../model/import/literal";
import { MOST_HOSTS, Unreadable, type Group, type Place, type Source, type Variable } from "../model/import/source";
import type { Data } from "../model/openshift3/data";

export const SECTION = /^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:[#;].*)?$/;

const RANGE = /^(.*?)\[(\d*|[a-z]):(\d+|[a-z])(?::([1-9]\d*))?\](.*)$/i;

export function readInventory(file: string, text: string): Source {
  const groups = new Map<string, Group>();
  const groupOf = (name: string, place: Place): Group => {
    const group = groups.get(name) ?? { ...place, name, hosts: [], children: [], variables: [] };
    if (groups.set(name, group).size > MOST_HOSTS) throw tooManyHosts(place);
    return group;
  };
  let name = "ungrouped";
  let kind = "hosts";
  let listed = 0;
  for (const [index, line] of text.split("\n").entries()) {
    const content = line.trim();
    const place = { file, line: index + 1 };
    if (/^([#;]|$)/.test(content)) continue;
    const section = SECTION.exec(content);
    if (section) {
      [, name = "", kind = "hosts"] = section;
      if (!["hosts", "vars", "children"].includes(kind)) throw new Unreadable(place, "must end in :vars or :children.");
      groupOf(name, place);
    } else if (content.startsWith("[") && !RANGE.test(content)) {
      throw new Unreadable(place, "is not the heading of a section, such as [masters].");
    } else if (kind === "vars") {
      groupOf(name, place).variables.push(readVariable(content, place));
    } else if (kind === "children") {
      if (++listed > MOST_HOSTS) throw tooManyHosts(place);
      groupOf(name, place).children.push(content.replace(/[\s#].*/, ""));
    } else {
      const hosts = readHosts(content, place);
      if ((listed += hosts.length) > MOST_HOSTS) throw tooManyHosts(place);
      groupOf(name, place).hosts.push(...hosts);
    }
  }
  const variables = ["all", "OSEv3"].flatMap((shared) => groups.get(shared)?.variables.splice(0) ?? []);
  return { file, variables, groups: [...groups.values()] };
}

function readVariable(pair: string, place: Place): Variable {
  const [, name, value = ""] = /^([\w.-]+)\s*=(.*)$/s.exec(pair) ?? [];
  if (name === undefined) throw new Unreadable(place, "must have NAME=VALUE, with the whole value on this line.");
  return { ...place, name, value: readValue(value.trim(), place) };
}

function readValue(text: string, place: Place): Data {
  if (/^(\[|\{(?![{%]))/.test(text)) return readYaml(text, place, "as a list or a map on one line");
  const [, , quoted] = /^(["'])(.*?)\1(?:\s+[#;].*)?$/.exec(text) ?? [];
  if (quoted === undefined && /^["']/.test(text)) throw new Unreadable(place, "has a quote that is not closed.");
  if (quoted !== undefined) return quoted;
  const plain = text.replace(/\s[#;].*/, "").trim();
  if (/^(true|false)$/i.test(plain)) return plain.toLowerCase() === "true";
  return isExactNumber(plain) ? Number(plain) : plain;
}

function readHosts(content: string, place: Place): Group["hosts"] {
  const uncommented = content.replace(/("[^"]*"|'[^']*')|\s[#;].*/g, (_, quoted?: string) => quoted ?? "");
  let words: string[];
  try {
    words = split(uncommented);
  } catch {
    throw new Unreadable(place, "has a quote that is not closed.");
  }
  const [pattern = "", ...pairs] = words;
  if (pattern.includes("=") || pairs[0] === "=") {
    throw new Unreadable(place, "is a variable among the hosts. Move it under [OSEv3:vars].");
  }
  if (pattern.length > 255) throw new Unreadable(place, "is too long for the name of a host.");
  const variables = pairs.map((pair) => readVariable(pair, place));
  return expand(pattern, place).map((host) => ({ name: host.replace(/^([^:]*):\d+$/, "$1"), variables }));
}

/** node[01:03] is node01, node02 and node03. */
function expand(pattern: string, place: Place): string[] {
  const [, head, from = "", to = "", step = "1", tail = ""] = RANGE.exec(pattern) ?? [];
  if (head === undefined && !/[[\]]/.test(pattern)) return [pattern];
  const letters = /[a-z]/i.test(to);
  const [first = NaN, last = NaN] = [from, to].map((end) => (letters ? end.charCodeAt(0) : Number(end)));
  if (head === undefined || !(first <= last) || letters !== /[a-z]/i.test(from)) {
    throw new Unreadable(place, "has a range that must look like [1:3] or [a:c].");
  }
  const length = Math.floor((last - first) / Number(step)) + 1;
  const tails = expand(tail, place);
  if (length * tails.length > MOST_HOSTS) throw tooManyHosts(place);
  return Array.from({ length }, (_, index) => first + index * Number(step))
    .map((at) => (letters ? String.fromCharCode(at) : String(at).padStart(from.length, "0")))
    .flatMap((middle) => tails.map((rest) => head + middle + rest));
}

function tooManyHosts(place: Place): Unreadable {
  return new Unreadable(place, `takes the inventory past ${MOST_HOSTS} hosts or groups, which is the limit.`);
}
