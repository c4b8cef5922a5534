// Reads an Ansible inventory in its INI form, which no general parser of INI files understands.
import { split } from "shlex";
import { readPythonLiteral } from "../model/import/python-literal";
import { Unreadable, type Place, type Source, type Variable } from "../model/import/source";
import { InventoryGroups } from "./inventory-groups";

export const SECTION = /^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:[#;].*)?$/;

// Each of these also matches what is quoted, so that a # in there is passed over.
const COMMENT_AFTER_VALUE = /("[^"]*"|'[^']*')|\s[#;].*/g;
const COMMENT_AFTER_HOST = /("(?:\\.|[^"\\])*"|'[^']*'|\\.)|(?:#|\s;).*/g;

export function readInventory(file: string, text: string): Source {
  const groups = new InventoryGroups();
  let name = "ungrouped";
  let kind = "hosts";
  for (const [index, line] of text.split("\n").entries()) {
    const content = line.trim();
    const place = { file, line: index + 1 };
    if (/^([#;]|$)/.test(content)) continue;
    const section = SECTION.exec(content);
    if (section) {
      [, name = "", kind = "hosts"] = section;
      if (!["hosts", "vars", "children"].includes(kind)) throw new Unreadable(place, "must end in :vars or :children.");
      groups.named(name, place);
    } else if (/^\[(?![\w:]+:\w+\]\S)/.test(content)) {
      throw new Unreadable(place, "is not the heading of a section, such as [masters].");
    } else if (kind === "vars") {
      groups.named(name, place).variables.push(readVariable(content, place));
    } else if (kind === "children") {
      groups.addChild(name, content.replace(/[\s#].*/, ""), place);
    } else {
      const [pattern = "", ...pairs] = wordsOf(content, place);
      const variables = pairs.map((pair) => readVariable(pair, place));
      groups.addHosts(name, pattern, variables, place);
    }
  }
  return { file, variables: [], groups: groups.all() };
}

/** A host's line is split as by a shell. That uses up one pair of quotes, so there '1' is a number. */
function wordsOf(content: string, place: Place): string[] {
  let words: string[];
  try {
    words = split(content.replace(COMMENT_AFTER_HOST, "$1"));
  } catch {
    throw new Unreadable(place, "has a quote that is not closed.");
  }
  if (words[0]?.includes("=") || words[1] === "=") {
    throw new Unreadable(place, "is a variable among the hosts. Move it under [OSEv3:vars].");
  }
  return words;
}

function readVariable(pair: string, place: Place): Variable {
  const [, name, typed = ""] = /^([\w.-]+)\s*=\s*(.*)$/s.exec(pair) ?? [];
  if (name === undefined) throw new Unreadable(place, "must have NAME=VALUE, with the whole value on one line.");
  const literal = readPythonLiteral(typed, place);
  if (literal !== undefined) return { ...place, name, value: literal };

  const variable: Variable = { ...place, name, value: textOrBoolean(typed) };
  const bare = typed.replace(COMMENT_AFTER_VALUE, "$1").trim();
  if (bare !== typed) variable.withoutComment = readPythonLiteral(bare, place) ?? textOrBoolean(bare);
  if (/^[[{]/.test(typed) && !/\{[{%]/.test(typed)) {
    variable.remark = "It is no list or map that Python can read, so it is text, as in Ansible.";
  }
  return variable;
}

/** Python knows only True and False. The playbooks take true and false for them, through the filter `bool`. */
function textOrBoolean(text: string): string | boolean {
  return /^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : text;
}
