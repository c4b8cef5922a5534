// What the steps have in common: their order, their time limits and their advice.
import type { After } from "../../components/after";
import type { HostStep } from "../../components/host";

export interface Order {
  after: After;
}

/** The installer says nothing for up to 45 minutes while it waits. */
export const INSTALLER_SILENCE_SECONDS = 50 * 60;

/** The time for a program to say what it has found, once its deadline has passed. */
export const REPORT_SECONDS = 2 * 60;

export const TRY_AGAIN = "Correct what the lines above name, and run pulumi up again.";

/** The limits of a program that keeps its own deadline, and may be silent until then. */
export function waitsUpTo(seconds: number): Pick<HostStep, "deadlineSeconds" | "graceSeconds" | "silenceSeconds"> {
  return { deadlineSeconds: seconds, graceSeconds: REPORT_SECONDS, silenceSeconds: seconds + REPORT_SECONDS };
}
