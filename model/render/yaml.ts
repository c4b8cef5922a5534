import { DEFAULT_SCHEMA, dump, Type, type Schema } from "js-yaml";

/** Go and Python read these as numbers or dates, and js-yaml alone would write them without quotes. */
const OLDER_FORMS = /^[+-]?([\d.]+_[\d_.]*(e[+-]?\d+)?|0[box][\da-f_]+)$|^\d{4}-\d\d?-\d\d?$/i;

export const QUOTING_SCHEMA: Schema = DEFAULT_SCHEMA.extend({
  implicit: [new Type("!yaml-1.1", { kind: "scalar", resolve: (text: string): boolean => OLDER_FORMS.test(text) })],
});

export function toYaml(data: unknown): string {
  return dump(data, { schema: QUOTING_SCHEMA, lineWidth: -1, noRefs: true, skipInvalid: true });
}
