// Reads a state, whichever release has written it.
import * as z from "zod";
import { isBlock } from "../config/paths";
import { EARLIER_OUTPUTS, migrate } from "./migrate";
import * as schema from "./schema";
import type { Stored } from "./schema";

/** Its message continues a sentence that starts with "The stack's state". */
export class UnreadableState extends Error {}

/** The names under which `readState` looks. */
export const STORED_KEYS = ["state", "credentials", ...EARLIER_OUTPUTS];

/** `values` are the stack's memory or, failing that, its outputs. */
export function readState(values: Record<string, unknown>): Stored {
  const { state, credentials } = values;
  if (isBlock(state) && Number(state.format) > schema.FORMAT) {
    throw new UnreadableState(
      `has the format ${Number(state.format)}, and this shiftyard knows only ${schema.FORMAT}. Take the newer release.`,
    );
  }
  try {
    if (state === undefined) return migrate(values);
    return { state: schema.state.parse(state), credentials: schema.credentials.optional().parse(credentials) };
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    const paths = error.issues.map(({ path }) => path.join(".") || "its top").join(", ");
    throw new UnreadableState(`is damaged, at ${paths}. Put back an earlier one with pulumi stack import.`);
  }
}
