// Writes the schema as a TypeScript interface. The schema's own input type is `unknown`, since it reads any spelling.
import { describeSetting } from "../../model/config/describe";
import { schema } from "../../model/config/schema";

const HEAD = `// The settings of a cluster, as a type. It is generated from model/config: see CONTRIBUTING.md.

export interface Settings `;

function typeOf({ title = "", properties, additionalProperties, items, required = [] }, path) {
  if (properties) {
    const isRequired = (key) =>
      path.length > 0 ? required.includes(key) : !schema.shape[key].safeParse(undefined).success;
    const fields = Object.entries(properties).map(([key, one]) => {
      const name = /^\w+$/.test(key) ? key : JSON.stringify(key);
      return `${commentOn(one)}${name}${isRequired(key) ? "" : "?"}: ${typeOf(one, [...path, key])};\n`;
    });
    return `{\n${fields.join("")}}`;
  }
  if (title === "list of blocks") return "Record<string, unknown>[]";
  if (items) return `(${typeOf(items, path)})[]`;
  if (title.startsWith("list of ")) return "string[]";
  if (additionalProperties) return `Record<string, ${typeOf(additionalProperties, path)}>`;
  if (title === "names and values") return "Record<string, unknown>";
  if (title === "true or false") return "boolean";
  if (/^[\d.]+( to |, )\d/.test(title)) return "number";
  const choices = title.split(", ");
  const isChoice = choices.length > 1 && choices.every((choice) => /^(?!secret$)[\w-]+$/.test(choice));
  return isChoice ? choices.map((choice) => JSON.stringify(choice)).join(" | ") : "string";
}

function commentOn({ description, default: value }) {
  if (!description) return "";
  const text = description.replace(/\[([^\]]+)\]\([^)]+\)/g, "$1").replaceAll("*/", "*\\/");
  return `/** ${text}${value === undefined || typeof value === "object" ? "" : ` Default: ${value}.`} */\n`;
}

export const settingsType = () => HEAD + typeOf(describeSetting([]), []);
