/** Whoever asks for a scenario by name gets all of it. */
export const IS_LONG_RUN = Boolean(process.env.SHIFTYARD_LAB_LONG || process.env.SHIFTYARD_LAB_ONLY);

/** CI has no time for these tests, so they exist only in the long run. */
export function inLongRun(name, tests) {
  if (IS_LONG_RUN) describe(name, tests);
}
