// What Pulumi makes of a value without quotes. Its YAML parser is Go's yaml.v3, whose rules are of no one version of YAML.

const BOOLEAN = /^(true|True|TRUE|false|False|FALSE)$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)(e[-+]?\d+)?$/i;
const NOT_FINITE = /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/;
const DATE = /^(\d{4})-(\d\d?)-(\d\d?)(?: (\d\d?:\d\d?:[\d.]+)|[Tt](\d\d?:\d\d?:[\d.]+)(?:Z|[-+]\d\d:\d\d))?$/;

/** A date comes back as Go prints it, and an integer that JavaScript would round as its digits. */
export function plainValue(text: string): string | number | boolean {
  if (BOOLEAN.test(text)) return text.toLowerCase() === "true";
  if (NOT_FINITE.test(text)) return Number(text.replace(/\.inf/i, "Infinity"));
  // Go drops the underscores of a number, but after a leading dot only those between two digits.
  if (!/^[-+.\d]/.test(text) || /^\..*(_(?!\d)|(?<!\d)_)/.test(text)) return text;
  const digits = text.replaceAll("_", "");
  return dateOf(text) ?? integerOf(digits) ?? floatOf(digits) ?? text;
}

function dateOf(text: string): string | undefined {
  const [, year, month = "", day = "", afterSpace, afterT] = DATE.exec(text) ?? [];
  const date = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  // Go takes the 30th of February for text, where JavaScript moves on to March.
  const exists = year !== undefined && new Date(date).getUTCDate() === Number(day);
  return exists ? `${date} ${afterSpace ?? afterT ?? "00:00:00"} +0000 UTC` : undefined;
}

function integerOf(digits: string): number | string | undefined {
  const [, sign, unsigned] = INTEGER.exec(digits) ?? [];
  if (unsigned === undefined || unsigned.length > 70) return undefined;
  const size = BigInt(unsigned.replace(/^0(?=\d)/, "0o"));
  if (size >= 2n ** 64n) return undefined;
  const value = sign === "-" ? -size : size;
  // Pulumi rounds what does not fit into a signed integer of 64 bits.
  const isRounded = BigInt.asIntN(64, value) !== value;
  return isRounded || Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

function floatOf(digits: string): number | undefined {
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}
