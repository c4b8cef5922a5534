// What `kind: nested` does to the other settings. It comes before the schema, whose defaults hide what was given.
import type { OwnSettings } from "../config/namespace";
import { isBlock, isUnset } from "../config/paths";
import { problem } from "../problems";

const NOT_NESTED = {
  bastion: "Use nested.host.",
  masters: "Use nested.guest.",
  workers: "Remove it.",
  nfs: "Remove it.",
  dns: "Its names resolve on the host, and through shiftyard tunnel.",
  proxy: "Remove it.",
  coreosImage: "The installer names the image.",
};

export function applyKind({ settings, problems }: OwnSettings): OwnSettings {
  if (typeof settings.kind !== "string" || settings.kind.trim().toLowerCase() !== "nested")
    return { settings, problems };
  const isEmpty = (value: unknown): boolean => isUnset(value) || (isBlock(value) && Object.keys(value).length === 0);
  const strays = Object.entries(NOT_NESTED)
    .filter(([key]) => !isEmpty(settings[key]))
    .map(([key, fix]) => problem(key, `does not apply to a nested stack. ${fix}`));
  const kept = Object.entries(settings).filter(([key, value]) => !Object.hasOwn(NOT_NESTED, key) && !isUnset(value));
  const implied = { name: "crc", baseDomain: "testing", masters: { count: 1 }, workers: { count: 0 } };
  return { settings: { ...implied, ...Object.fromEntries(kept) }, problems: [...problems, ...strays] };
}
