// Finds the secrets among values whose keys the user chose, such as the variables of an inventory.
// `import` keeps them out of a stack file, `check` warns of those in plain text, and `render` and the logs mask them.

/** These names mean a secret wherever they stand. */
export const SECRET_NAME = /(password|(?<!ht)passwd|pass|secrets?|token|(_|access|secret|api)key|_ak)$/i;

/** These do in an inventory, and inside a text. Whoever knows the URL of a webhook can use it. */
const MORE_SECRET_NAMES = [
  /(pwd|passphrase|credentials?|creds|(?<!o)auths?|authorization|\wkey|key_data|htpasswd_users)$/i,
  /(webhook_configs|webhook_?ur[il]|(^|slack_)api_url)$/i,
];

const HARMLESS_KEY = /(gpg|public|topology|label|selector|tag|payload)_?key$/i;

/** The ways in which a longer text gives a name its value. Each matches up to the start of the value. */
const ASSIGNMENTS = [
  // YAML, JSON, an option, a URL's query or XML: service_key: VALUE
  /(?<![\w-])(?<name>[\w-]{3,})\\?["']?[ \t]?(:\s*|=(?!=)[ \t]?|>)/g,
  // An option, or a line of Fluentd's: --password VALUE
  /((?<!\S)--|^[ \t]+)(?<name>\w[\w-]*)[ \t]+(?![\s-])/gm,
  // A container's environment: {name: DB_PASSWORD, value: VALUE}
  /\bname["']?: ?["']?(?<name>\w+)["']?[\s,]+["']?value["']?: ?/g,
];

const VALUE = /^\\?(["'])(?<quoted>.*?)\\?\1|^(?<plain>[^\s,]+)/;
const LONGEST_VALUE = 500;

/** Secrets that their look gives away. */
const SHAPES = {
  login: /(?<=\S:)(?<!mailto:)[^\s:]{0,500}(?=@(?!sha256:))/g,
  privateKey: /PRIVATE KEY/gi,
  privateKeyInBase64: /UFJJVkFURSBLRV|BSSVZBVEUgS0VZ|QUklWQVRFIEtFW/g,
  passwordHash: /(\$(apr1|2[aby]|[156])\$|\{SHA\})[\w./$+=]{8,}/g,
  webhook: /https?:\/\/[\w./-]{0,200}?(:\d+[\w./-]{0,200}?)?(\b|web)hooks?\b[^\s"']*/gi,
  signedUrl: /(?<=[?&](key|sig|signature|code)=)[^\s"'&]+/gi,
  bearerToken: /(?<=\bBearer )[\w.~+/-]{8,}/g,
  wellKnownToken: /(?<![\w-])(xox[abp]-|gh[opsu]_|glpat-|eyJ[\w-]{10,}\.)[\w.-]{10,}/g,
};

export function isSecretName(name: string): boolean {
  const spelling = name.replaceAll("-", "_");
  return !HARMLESS_KEY.test(spelling) && [SECRET_NAME, ...MORE_SECRET_NAMES].some((names) => names.test(spelling));
}

/** Whether the value under this key is a secret, as in {password: …} and in {name: DB_PASSWORD, value: …}. */
export function isSecretKey(block: Record<string, unknown>, key: string): boolean {
  const name = key === "value" ? (block.name ?? block.key) : key;
  return typeof name === "string" && isSecretName(name);
}

/** The parts of a text that are secrets, such as the keys in an Alertmanager's configuration. */
export function secretPartsOf(text: string): string[] {
  const assigned = ASSIGNMENTS.flatMap((pattern) => [...text.matchAll(pattern)])
    .filter(({ groups }) => isSecretName(groups?.name ?? ""))
    .map((match) => valueAt(text, match.index + match[0].length))
    .filter((value) => !/^(true|false|)$/i.test(value));
  return [...assigned, ...Object.values(SHAPES).flatMap((shape) => text.match(shape) ?? [])];
}

function valueAt(text: string, start: number): string {
  const { quoted, plain } = VALUE.exec(text.slice(start, start + LONGEST_VALUE))?.groups ?? {};
  return quoted ?? plain ?? "";
}

export function holdsSecret(text: string): boolean {
  return secretPartsOf(text).length > 0;
}

/** A copy of the settings for 3.11 in which each secret, and each text that holds one, has been through `change`. */
export function mapSecrets<T>(whole: T, change: (secret: string, path: PropertyKey[]) => string): T {
  const visit = (value: unknown, path: PropertyKey[], named: boolean): unknown => {
    if (typeof value === "string") return named || holdsSecret(value) ? change(value, path) : value;
    if (typeof value === "number") return named ? change(String(value), path) : value;
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index], named));
    if (typeof value !== "object" || value === null) return value;
    const isSecret = (key: string): boolean =>
      named || isSecretKey(value as Record<string, unknown>, key) || (key === "users" && !path.includes("variables"));
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, visit(item, [...path, key], isSecret(key))]),
    );
  };
  return visit(whole, [], false) as T;
}

export function secretsIn(whole: unknown): { secret: string; path: PropertyKey[] }[] {
  const found: { secret: string; path: PropertyKey[] }[] = [];
  mapSecrets(whole, (secret, path) => (found.push({ secret, path }), secret));
  return found;
}
