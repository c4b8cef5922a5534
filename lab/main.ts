// npm run lab -- NAME [COMMAND...]
import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { exitWith, launch } from "./launch";

const STACKS = join(__dirname, "stacks");

const [name = "", ...command] = process.argv.slice(2);
const names = readdirSync(STACKS).map((file) => parse(file).name);
if (!names.includes(name)) {
  console.error(`Usage: npm run lab -- NAME [COMMAND...]\nNAME is one of: ${names.join(", ")}`);
  process.exit(2);
}
exitWith(launch(name, join(STACKS, `${name}.yaml`), command.length > 0 ? command : ["lab-shell"]));
