// Reads a value of an INI inventory as Ansible does, which hands it to Python's ast.literal_eval.
import type { ExprNode, Module } from "py-ast" with { "resolution-mode": "import" };
import type { Data } from "../openshift3/data";
import { isExactNumber, MOST_VALUES, toData, tooLarge } from "./literal";
import type { Place } from "./source";

// The package has a build for require, but declares its types for ES modules alone.
// eslint-disable-next-line @typescript-eslint/no-require-imports
const { parse } = require("py-ast") as { parse: (source: string) => Module };

/** Ansible reads a list or a map with these words of JSON later, when a task uses it. */
const JSON_WORDS = new Map<string, Data>(Object.entries({ true: true, false: false, null: null }));

/** Python 2 writes a long integer as 10L. A text in quotes is matched too, so that it stays as it is. */
const LONG_SUFFIX = /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|(?<=[[(,:] ?-?\d{1,30})L\b/g;

class NoLiteral extends Error {}

/** Returns nothing if the text is no literal. Ansible then takes it as it stands. */
export function readPythonLiteral(text: string, place: Place): Data | undefined {
  // The parser would take long to get through so many.
  if (text.split(",").length > MOST_VALUES) throw tooLarge(place);
  const source = text.replace(LONG_SUFFIX, "$1");
  const expression = expressionOf(source, place);
  if (!expression || expression.nodeType === "Name") return undefined;
  try {
    return toData(valueOf(expression, Buffer.from(source)), place);
  } catch (error) {
    if (error instanceof NoLiteral) return undefined;
    throw error;
  }
}

function expressionOf(source: string, place: Place): ExprNode | undefined {
  try {
    // The parser reads a whole program, but a literal is one expression, with no semicolon after it.
    const [statement, second] = parse(source).body;
    const after = Buffer.from(source).toString("utf8", statement?.end_col_offset);
    return statement?.nodeType === "Expr" && !second && !/^[\s)]*;/.test(after) ? statement.value : undefined;
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(place);
    return undefined;
  }
}

function valueOf(node: ExprNode, source: Buffer): Data {
  switch (node.nodeType) {
    case "List":
    case "Tuple":
    case "Set":
      return node.elts.map((item) => valueOf(item, source));
    case "Dict":
      return Object.fromEntries(
        node.values.map((item, index) => [keyOf(node.keys[index], source), valueOf(item, source)]),
      );
    case "Name":
      if (JSON_WORDS.has(node.id)) return JSON_WORDS.get(node.id) ?? null;
      break;
    case "UnaryOp":
      if (node.operand.nodeType === "Constant" && typeof node.operand.value === "number") return numberOf(node, source);
      break;
    case "Constant":
      if (node.value === null || ["string", "boolean"].includes(typeof node.value)) return node.value as Data;
      return numberOf(node, source);
  }
  throw new NoLiteral();
}

function keyOf(node: ExprNode | null | undefined, source: Buffer): string {
  const key = node ? valueOf(node, source) : null;
  if (typeof key === "object") throw new NoLiteral();
  return String(key);
}

/** A node's columns count bytes. */
function numberOf(node: ExprNode, source: Buffer): Data {
  const typed = source.toString("utf8", node.col_offset, node.end_col_offset);
  return isExactNumber(typed) ? Number(typed) : typed;
}
