// The user's own manifests, as the installer must get them.
import { FAILSAFE_SCHEMA, load, type YAMLException } from "js-yaml";
import * as z from "zod";
import { Invalid } from "../config/values";
import { syntaxError } from "./yaml";

/** They travel in the first node's Ignition, beside the installer's own. An ISO has little space for that. */
export const MOST_MANIFEST_BYTES = 512 * 1024;

const object = z.object({ apiVersion: z.string(), kind: z.string(), metadata: z.object({ name: z.string() }) });

/**
 * Returns one file for each object, since bootstrap reads only the first of a file. The text stays as it is, because
 * Kubernetes reads 0644 and yes in its own way. No message quotes it: it may be a Secret.
 */
export function splitManifest(name: string, text: string): [string, string][] {
  const [, stem, ending] = /^(\w[\w.-]{0,200})\.(ya?ml|json)$/i.exec(name) ?? [];
  if (!ending) throw new Invalid("must end in .yaml, .yml or .json, after letters, digits, dots and dashes.");
  const documents: string[] = [];
  let firstLine = 1;
  for (const part of text.replaceAll("\r\n", "\n").split(/^---[ \t]*(?:#.*)?$/m)) {
    const value = parse(part, firstLine);
    if (value !== undefined && value !== null) {
      if (!object.safeParse(value).success) {
        throw new Invalid(`needs apiVersion, kind and metadata.name in the object from line ${firstLine} on.`);
      }
      documents.push(`${part.replace(/^\n+/, "").replace(/\n?$/, "\n")}`);
    }
    firstLine += part.split("\n").length - 1;
  }
  if (documents.length === 0) throw new Invalid("holds no object.");
  return documents.map((document, index) => [
    `${stem}${index ? `-${index + 1}` : ""}.${ending.toLowerCase()}`,
    document,
  ]);
}

function parse(document: string, firstLine: number): unknown {
  try {
    return load(document, { schema: FAILSAFE_SCHEMA });
  } catch (error) {
    throw syntaxError(error as YAMLException, document, firstLine);
  }
}
