// A report finds a resource's cloud by its type, because the stack's settings may be unreadable.
import { PROFILES } from "../clouds";
import type { ReportProfile } from "../clouds/profile";

export const CLOUD_REPORTS: ReportProfile[] = PROFILES.map(({ report }) => report);

/** Returns nothing for a resource that is no cloud's, such as a step. */
export function cloudReportOf(type: string): ReportProfile | undefined {
  return CLOUD_REPORTS.find(({ provider }) => type.startsWith(`${provider}:`));
}
