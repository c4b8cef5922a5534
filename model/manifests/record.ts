// What the state says of the applied objects, for the next report. It is plain, so it has none of their content.
import { createHmac } from "node:crypto";
import * as z from "zod";
import type { Manifest } from "./objects";
import { onRemovalOf } from "./order";

/** The name of the resource whose keepers are the record. Each is an object's, under its ID, but for `adopted`. */
export const RECORD = "manifests-record";

export interface ObjectChange {
  /** `keep` is for an object whose manifest has gone, and which stays in the cluster. */
  action: "add" | "change" | "delete" | "keep";
  object: string;
  /** Set where a delete has the user's word that data may go with it. */
  destroys?: true;
}

/** With a plain checksum, whoever reads the state could try out a Secret's password. `key` is a secret of the stack. */
export function entryOf(manifest: Manifest, key: string): string {
  const checksum = createHmac("sha256", key).update(JSON.stringify(manifest.object)).digest("hex");
  return `${onRemovalOf(manifest)} ${checksum.slice(0, 16)}`;
}

const keepers = z.record(z.string(), z.unknown()).catch({});

export function objectChanges(before: unknown, after: unknown): ObjectChange[] {
  const { adopted, ...was } = keepers.parse(before);
  const willBe = Object.entries(keepers.parse(after)).filter(([key]) => key !== "adopted");
  const staying = new Set(willBe.map(([object]) => object));
  const wereThere = typeof adopted === "string" ? adopted.split("\n") : [];
  const applied = willBe
    .filter(([object, entry]) => was[object] !== entry)
    .map(([object]): ObjectChange => ({ action: object in was ? "change" : "add", object }));
  const removed = Object.entries(was)
    .filter(([object]) => !staying.has(object))
    .map(([object, entry]): ObjectChange => {
      const [onRemoval] = String(entry).split(" ");
      if (onRemoval === "keep" || wereThere.includes(object)) return { action: "keep", object };
      return { action: "delete", object, ...(onRemoval === "destroy" && { destroys: true }) };
    });
  return [...removed, ...applied];
}
