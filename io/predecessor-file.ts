// Hands a predecessor's file to the parser of its format.
import { readYaml } from "../model/import/literal";
import { isMap, Unreadable, type Source } from "../model/import/source";
import { readInventory, SECTION } from "./inventory-file";
import { keyLines } from "./key-lines";
import { readTerraform } from "./terraform-file";

export async function readPredecessorFile(file: string, saved: string): Promise<Source> {
  const text = saved.replace(/\r\n?/g, "\n");
  const binary = text.split("\n").findIndex((line) => line.includes("\0"));
  if (binary >= 0) throw new Unreadable({ file, line: binary + 1 }, "is not UTF-8 text. Save the file as that.");
  if (text.startsWith("$ANSIBLE_VAULT")) {
    throw new Unreadable({ file, line: 1 }, "is encrypted. Leave it out, or pipe ansible-vault view into the file -.");
  }
  const format = formatOf(file, text);
  if (format === "HCL") return readTerraform(file, text);
  if (format === "INI") return readInventory(file, text);
  const document = readYaml(text, { file }, format) ?? {};
  const lineOf = keyLines(text);
  if (!isMap(document)) throw new Unreadable({ file, line: 1 }, "must hold names with their values.");
  const variables = Object.entries(document).map(([name, value]) => {
    return {
      name,
      value,
      file,
      line: lineOf([name]),
      lineOf: (keys: string[]): number | undefined => lineOf([name, ...keys]),
    };
  });
  return { file, variables };
}

/** Inventories and Ansible's variable files often have no extension, and a pipe has none. */
function formatOf(file: string, text: string): "HCL" | "INI" | "JSON" | "YAML" {
  if (/\.(tf|tfvars)(\.json)?$/i.test(file)) return "HCL";
  if (/\.json$/i.test(file)) return "JSON";
  if (/\.ya?ml$/i.test(file)) return "YAML";
  const lines = text.split("\n").map((line) => line.trim());
  if (lines.some((line) => SECTION.test(line) && /^\[\w/.test(line))) return "INI";
  return /^(\w+\s*=|\w+ "|\/[/*])/.test(lines.find((line) => /^[^#]/.test(line)) ?? "") ? "HCL" : "YAML";
}
