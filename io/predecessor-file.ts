// Hands a predecessor's file to the parser of its format.
import { resolve, sep } from "node:path";
import { pastedHint } from "../model/config/pasted";
import { readYamlFile, variablesOf, type YamlFile } from "../model/import/literal";
import { Unreadable, type Source } from "../model/import/source";
import { isInVarsFolder } from "../model/import/vars-files";
import { readInventory, SECTION } from "./inventory-file";
import { readTerraform } from "./terraform-file";
import { isInventory, readYamlInventory } from "./yaml-inventory";

export async function readPredecessorFile(file: string, saved: string): Promise<Source> {
  const text = saved.replace(/\r\n?/g, "\n");
  const binary = text.split("\n").findIndex((line) => line.includes("\0"));
  if (binary >= 0) throw new Unreadable({ file, line: binary + 1 }, "is not UTF-8 text. Save the file as that.");
  if (isVault(text)) {
    throw new Unreadable({ file, line: 1 }, "is encrypted. Leave it out, or pipe ansible-vault view into the file -.");
  }
  const format = formatOf(file, text);
  if (format === "HCL") return readTerraform(file, text);
  if (format === "INI") return readInventory(file, text);
  const yaml = readExplained(file, text, format);
  const path = pathOf(file);
  if (!isInVarsFolder(path) && isInventory(yaml.document)) return readYamlInventory(yaml);
  return { file, path, variables: variablesOf(yaml, yaml.document), skipped: yaml.repeated };
}

function readExplained(file: string, text: string, format: string): YamlFile {
  try {
    return readYamlFile(file, text, format);
  } catch (error) {
    if (error instanceof Unreadable) error.message += pastedHint(text);
    throw error;
  }
}

export function isVault(text: string): boolean {
  return text.startsWith("$ANSIBLE_VAULT");
}

export function pathOf(file: string): string[] {
  return file === "-" ? [] : resolve(file).split(sep);
}

/** Inventories and Ansible's variable files often have no extension, and a pipe has none. */
function formatOf(file: string, text: string): "HCL" | "INI" | "JSON" | "YAML" {
  const lines = text.split("\n").map((line) => line.trim());
  const first = lines.find((line) => /^[^#;]/.test(line)) ?? "";
  const isSection = (line: string): boolean => SECTION.test(line) && /^\[\w/.test(line);
  // Ansible reads an INI inventory whatever its extension is.
  if (isSection(first)) return "INI";
  if (/\.(tf|tfvars)(\.json)?$/i.test(file)) return "HCL";
  if (/\.json$/i.test(file)) return "JSON";
  if (/\.ya?ml$/i.test(file) || /^(---|[\w-]+:(\s|$))/.test(first)) return "YAML";
  if (lines.some(isSection)) return "INI";
  return /^(\w+\s*=|\w+ "|\/[/*])/.test(first) ? "HCL" : "YAML";
}
