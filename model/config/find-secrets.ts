// Finds the secrets among values whose keys the user chose, such as the variables of an inventory.

export const SECRET_NAME = /(password|(?<!ht)passwd|pass|secrets?|token|(_|access|secret|api)key|_ak)$/i;

/** A copy in which each text under a name such as `password` or `clientSecret` has been through `change`. */
export function mapSecrets<T>(whole: T, change: (secret: string, path: PropertyKey[]) => string): T {
  const visit = (value: unknown, path: PropertyKey[], secret: boolean): unknown => {
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index], secret));
    if (typeof value !== "object" || value === null) {
      return secret && typeof value === "string" ? change(value, path) : value;
    }
    const isSecret = (key: string): boolean => secret || key === "users" || SECRET_NAME.test(key);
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
