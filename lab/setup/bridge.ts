import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../places";
import { GO, goToolchain } from "./go";
import { part } from "./part";

const SOURCE = join(CHECKOUT, "lab/pulumi/bridge");

const recipe = [
  GO,
  ...["go.mod", "main.go", "hashed.go", "errors.go"].map((file) => readFileSync(join(SOURCE, file), "utf8")),
];

export const bridge = part("bridge", recipe, async (folder, step) => {
  const go = await goToolchain(step, join(folder, "work"));
  await go.build(SOURCE, join(folder, "bridge"));
  rmSync(join(folder, "work"), { recursive: true });
});
