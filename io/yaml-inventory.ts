// Reads an Ansible inventory in its YAML form, into what its INI form would give.
import { variablesOf, type YamlFile } from "../model/import/literal";
import { isMap, Unreadable, type Block, type Place, type Source } from "../model/import/source";
import type { Data } from "../model/openshift3/data";
import { InventoryGroups } from "./inventory-groups";

const SECTIONS = ["hosts", "children", "vars"];

/** A file of variables may have a block with the key `hosts` too, but hardly nothing else. */
export function isInventory(document: Block): boolean {
  const isGroup = (body: Data | undefined): boolean => isMap(body) && SECTIONS.some((section) => section in body);
  const bodies = Object.values(document).filter((body) => body !== null);
  return isGroup(document.all) || isGroup(document.OSEv3) || (bodies.length > 0 && bodies.every(isGroup));
}

export function readYamlInventory(yaml: YamlFile): Source {
  const groups = new InventoryGroups();
  const skipped = [...yaml.repeated];
  const placeOf = (path: string[]): Place => ({ file: yaml.file, line: yaml.lineOf(path) });
  const skip = (path: string[], why: string): void =>
    void skipped.push({ ...placeOf(path), name: path.join("."), why });
  const blockAt = (path: string[], value: Data | undefined): Block => {
    if (isMap(value) || value === null || value === undefined) return value ?? {};
    throw new Unreadable(placeOf(path), `${path.at(-1)} must be a block of keys, with no dashes before them.`);
  };

  const readGroup = (name: string, body: Data, path: string[]): void => {
    const group = groups.named(name, placeOf(path));
    if (body !== null && !isMap(body)) return skip(path, "Ansible skips it: a group is a block of keys.");
    for (const key of Object.keys(body ?? {}).filter((key) => !SECTIONS.includes(key))) {
      skip([...path, key], "Ansible skips it: a group has only hosts, children and vars.");
    }
    // One name may stand in the place of a block.
    const section = (key: string): Block =>
      typeof body?.[key] === "string" ? { [body[key]]: null } : blockAt([...path, key], body?.[key]);

    group.variables.push(...variablesOf(yaml, section("vars"), [...path, "vars"]));
    for (const [pattern, own] of Object.entries(section("hosts"))) {
      const host = [...path, "hosts", pattern];
      groups.addHosts(name, pattern, variablesOf(yaml, blockAt(host, own), host), placeOf(host));
    }
    for (const [child, childBody] of Object.entries(section("children"))) {
      const below = [...path, "children", child];
      groups.addChild(name, child, placeOf(below));
      readGroup(child, childBody, below);
    }
  };

  for (const [name, body] of Object.entries(yaml.document)) readGroup(name, body, [name]);
  return { file: yaml.file, variables: [], groups: groups.all(), skipped };
}
