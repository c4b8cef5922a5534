// What `pulumi preview --json` says, as far as a report needs it.
import * as z from "zod";
import { revealRecords } from "../state/records";

const properties = z.record(z.string(), z.unknown());
const state = z.object({
  inputs: properties.default({}),
  outputs: properties.default({}),
  retainOnDelete: z.boolean().optional(),
});

const step = z.object({
  op: z.string(),
  urn: z.string(),
  oldState: state.optional(),
  newState: state.optional(),
  diffReasons: z.array(z.string()).nullish(),
});

const digest = z.object({
  config: z.record(z.string(), z.string()).default({}),
  steps: z.array(step).default([]),
  diagnostics: z
    .array(z.object({ urn: z.string().optional(), message: z.string().default(""), severity: z.string() }))
    .default([]),
  changeSummary: z.record(z.string(), z.number()).optional(),
});

export type Step = z.output<typeof step>;

export interface Preview {
  stack?: string;
  /** With Pulumi's `[secret]` in the place of each encrypted value. */
  config: Record<string, string>;
  /** Whether it is the preview of a destroy. */
  destroys?: boolean;
  /** One for each resource that the update would touch. */
  steps: Step[];
  /** The URNs that a refresh looked at. One that is then made again was gone from the cloud. */
  refreshed: Set<string>;
  /** The stack's outputs before the update. */
  outputs: Record<string, unknown>;
  unchanged: number;
  /** Why `pulumi up` would not go through. */
  errors: string[];
  warnings: string[];
}

export const HIDDEN = "[secret]";

/** With --show-replacement-steps, a replacement comes with its halves. */
const NO_CHANGE = ["same", "read", "refresh", "discard", "create-replacement", "delete-replaced"];

/** A preview only warns of it, and the update then fails. */
const IMPORTED = /previously-imported resources that still specify an ID may not be replaced/;

export function failedPreview(reason: string): Preview {
  return { config: {}, steps: [], refreshed: new Set(), outputs: {}, unchanged: 0, errors: [reason], warnings: [] };
}

/** Undefined if it is not a preview. */
export function readPreview(json: unknown): Preview | undefined {
  const { data } = digest.safeParse(json);
  if (!data || data.steps.length + data.diagnostics.length === 0) return undefined;
  const { config, steps, diagnostics, changeSummary } = data;

  // A refresh comes before the program declares the stack. Later engines show its findings as updates and deletes.
  const start = steps.findIndex(({ op, urn }) => op !== "refresh" && urn.includes("::pulumi:pulumi:Stack::"));
  // A destroy comes to the stack last.
  const destroys = steps[start]?.op === "delete";
  const first = destroys ? steps.findLastIndex(({ op }) => op === "refresh") + 1 : start;
  const [refresh, update] = start < 0 ? [steps, []] : [steps.slice(0, first), steps.slice(first)];
  const replaced = new Set(update.filter(({ op }) => op === "replace").map(({ urn }) => urn));
  // A delete that an earlier update left undone has no replacement beside it.
  const counts = ({ op, urn }: Step): boolean => !NO_CHANGE.includes(op) || (op.includes("-") && !replaced.has(urn));

  const said = (wanted: string): string[] =>
    diagnostics
      .filter(({ severity, message }) => (IMPORTED.test(message) ? "error" : severity) === wanted)
      .map(({ urn = "", message }) =>
        IMPORTED.test(message)
          ? `${urn.replace(/.*::/, "")} may not be replaced, so the update would stop there. Undo what replaces it.`
          : message.replace(`${wanted}: `, "").trim(),
      );
  const errors = said("error");
  if (errors.length === 0 && (!changeSummary || start < 0)) errors.push("The preview did not run to its end.");
  return {
    stack: /^urn:pulumi:(.*?)::/.exec(steps[0]?.urn ?? "")?.[1],
    config,
    destroys,
    steps: update.filter(counts),
    refreshed: new Set(refresh.map(({ urn }) => urn)),
    outputs: revealRecords(steps[start]?.oldState?.outputs ?? {}),
    unchanged: changeSummary?.same ?? 0,
    errors: [...new Set(errors)],
    warnings: [...new Set(said("warning"))],
  };
}
