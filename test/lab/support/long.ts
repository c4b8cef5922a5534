/** Tests that would take CI past its hour, most of them with a second cluster. They exist with SHIFTYARD_LAB_LONG=1. */
export function inLongRun(name, tests) {
  if (process.env.SHIFTYARD_LAB_LONG) describe(name, tests);
}
