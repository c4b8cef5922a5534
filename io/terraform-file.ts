// Reads a .tfvars file, or the blocks of a .tf file, in HCL or in JSON.
import { FILL_IN } from "../model/config/values";
import { readYaml, toData, tooLarge } from "../model/import/literal";
import { isMap, MOST_VARIABLES, tooMany, Unreadable, type Block, type Variable } from "../model/import/source";
import { TERRAFORMS_OWN, type Configuration, type TerraformSource } from "../model/import/terraform/configuration";
import { evaluate } from "../model/import/terraform/expressions";
import type { Data } from "../model/openshift3/data";
import { keyLines } from "./key-lines";

const READ_BLOCKS = ["variable", "locals", "module", "provider"];
const OTHER_BLOCKS = ["resource", "data", "output", "terraform", "moved", "removed", "import", "check"];
/** In JSON, this key holds a comment. */
const COMMENT = "//";

export async function readTerraform(file: string, text: string): Promise<TerraformSource> {
  const isJson = /\.json$/i.test(file);
  const document = isJson ? (readYaml(text, { file }, "JSON") ?? {}) : toData(await parse(file, text), { file });
  if (!isMap(document)) throw new Unreadable({ file, line: 1 }, "must hold names with their values.");

  const lineOf = keyLines(text);
  const variableAt = (path: string[], name: string, value: Data): Variable => ({
    name,
    value,
    file,
    line: lineOf(path),
    lineOf: (keys) => lineOf([...path, ...keys]),
  });
  const attributesOf = (body: Block, ...path: string[]): Variable[] =>
    Object.entries(body)
      .filter(([name]) => name !== COMMENT)
      .map(([name, value]) => variableAt([...path, name], name, value));
  // A text in JSON is no template, where it is a variable's value.
  const literal = (variable: Variable): Variable => (isJson ? variable : evaluate(variable));

  const skipped: TerraformSource["skipped"] = [];
  const skip = (name: string, label: string): void =>
    void skipped.push({ name, file, line: lineOf([label]), why: TERRAFORMS_OWN });
  const variables: Variable[] = [];
  for (const attribute of attributesOf(document)) {
    const { name, value } = attribute;
    if (OTHER_BLOCKS.includes(name)) skip(name, isMap(value) ? (Object.keys(value)[0] ?? name) : name);
    else if (!READ_BLOCKS.includes(name)) variables.push(literal(attribute));
  }
  if (!READ_BLOCKS.some((name) => name in document)) return { file, variables, skipped };

  const configuration: Configuration = {
    declarations: labelledBlocks(document.variable).map(([name, body]) => ({
      ...literal(variableAt([name], name, body.default === undefined ? FILL_IN : body.default)),
      sensitive: body.sensitive === true,
      nullable: body.nullable !== false,
    })),
    locals: blocks(document.locals).flatMap((body) => attributesOf(body)),
    calls: labelledBlocks(document.module).map(([label, body]) => ({
      label,
      file,
      line: lineOf([label]),
      arguments: attributesOf(body, label),
    })),
    regions: [],
  };
  for (const [label, { region, alias }] of labelledBlocks(document.provider)) {
    const name = typeof alias === "string" ? `${label}.${alias}` : label;
    if (label === "aws" && region) configuration.regions.push(variableAt([label, "region"], name, region));
    else skip(`provider.${name}`, label);
  }
  return { file, variables, skipped, configuration };
}

async function parse(file: string, text: string): Promise<unknown> {
  // The parser would take long to get through so many.
  if ((text.match(/^[ \t]*[\w"-]+[ \t]*=/gm)?.length ?? 0) > MOST_VARIABLES) throw tooMany({ file });
  // Loaded on first use: it starts a program of WebAssembly. Its own types would bring in those of a browser.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const hcl = require("@cdktn/hcl2json") as { parse(name: string, text: string): Promise<unknown> };
  try {
    // The parser takes no space after the start of a heredoc, and needs a line break after its end.
    return await hcl.parse("f", `${text.replace(/(<<-?\w+)[ \t]+$/gm, "$1")}\n`);
  } catch (error) {
    const { name, message } = error as Error;
    if (name === "RangeError") throw tooLarge({ file });
    // What follows the summary may quote the file.
    const [, line, summary] = /\bf:(\d+),[\d,-]+: ([^;]+);/.exec(message) ?? [];
    const place = { file, line: line === undefined ? undefined : Number(line) };
    throw new Unreadable(place, `is not valid HCL${summary ? `: ${summary.toLowerCase()}` : ""}.`);
  }
}

/** In JSON, one block needs no list around it. */
function blocks(value: Data | undefined): Block[] {
  return [value].flat().filter(isMap);
}

function labelledBlocks(value: Data | undefined): [label: string, body: Block][] {
  return blocks(value)
    .flatMap((byLabel) => Object.entries(byLabel))
    .flatMap(([label, bodies]) => blocks(bodies).map((body): [string, Block] => [label, body]));
}
