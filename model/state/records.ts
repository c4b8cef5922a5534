// The outputs that only shiftyard reads. They would fill 160 lines at the end of every update.

const RECORDS = ["state", "settingsRecord", "sizeRecord"];

/** Pulumi stores an output whose name starts with two underscores, and does not print it. */
function hiddenName(name: string): string {
  return RECORDS.includes(name) ? `__${name}` : name;
}

/** The names under which `revealRecords` looks. */
export const RECORD_KEYS = RECORDS.flatMap((name) => [name, hiddenName(name)]);

/** The records are optional outputs, so the type stays. */
export function hideRecords<Outputs extends object>(outputs: Outputs): Outputs {
  const entries = Object.entries(outputs).map(([name, value]): [string, unknown] => [hiddenName(name), value]);
  return Object.fromEntries(entries) as Outputs;
}

/** A stack whose last update was with 0.4.0 or earlier has them under their plain names. */
export function revealRecords(outputs: Record<string, unknown>): Record<string, unknown> {
  const records = RECORDS.map((name): [string, unknown] => [name, outputs[hiddenName(name)]]);
  return { ...outputs, ...Object.fromEntries(records.filter(([, value]) => value !== undefined)) };
}
