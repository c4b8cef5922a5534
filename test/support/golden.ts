import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT = join(__dirname, "../..");

/** Compares text with a file of the checkout. SHIFTYARD_UPDATE_GOLDEN=1 writes the file instead. */
export function expectGolden(path, text) {
  const file = join(ROOT, path);
  if (process.env.SHIFTYARD_UPDATE_GOLDEN) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  expect(text).toBe(readFileSync(file, "utf8"));
}
