import { randomUUID } from "node:crypto";
import { readFromExport, writeToExport } from "../support/machines";

const TEXT = randomUUID();

export const writeData = () => writeToExport("precious", TEXT);

export async function expectDataIntact() {
  expect(await readFromExport("precious")).toBe(TEXT);
}
