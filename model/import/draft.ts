// The settings that an import has found so far. Every value passes through `set`, which keeps secrets out.
import { holdsSecret, isSecretKey, isSecretName, SECRET_NAME } from "../config/find-secrets";
import { FILL_IN } from "../config/values";
import type { Data } from "../openshift3/data";
import { toYaml } from "../render/yaml";
import { isEmpty, isMap, Unreadable, type Block, type Variable } from "./source";

export type Path = (string | number)[];

/** A place that holds FILL_IN. */
export interface Gap {
  path: Path;
  hint?: string;
  /** The variable that it stands for. */
  from?: Variable;
  secret?: boolean;
  /** The file that holds the secret. */
  input?: string;
}

/** The settings that may be encrypted wherever they hold something secret. */
const MAY_BE_SECRET = /^(proxy\.https?$|openshift3\.(variables|identityProviders|users|registries))/;
/** These settings hand their values on with their types. Every other one reads "3" and 3 alike. */
const KEEPS_TYPES = /^(tags|openshift3\.(variables|identityProviders))\b|\.labels\b/;

export class Draft {
  readonly settings: Block = {};
  /** The providers' own keys, such as aws:region. */
  readonly providers: Block = {};
  /** The settings that the current variable has reached. */
  reached = new Set<string>();
  private readonly overrides: Block = {};
  private current?: Variable;
  private readonly known = new Map<string, Gap>();

  constructor(private readonly variables: Map<string, Variable>) {}

  /** The calls that follow are recorded under this variable. */
  turnTo(variable?: Variable): void {
    [this.current, this.reached] = [variable, new Set()];
  }

  /** Whether a variable, or one below it, is named at all. */
  has(prefix: string): boolean {
    return [...this.variables.keys()].some((name) => `${name}.`.startsWith(`${prefix}.`));
  }

  raw(name: string): Data {
    return this.variables.get(name)?.value ?? null;
  }

  /** An empty one counts as none. */
  value(name: string): Data | undefined {
    return isEmpty(this.raw(name)) ? undefined : this.raw(name);
  }

  text(name: string): string {
    const value = this.value(name) ?? "";
    return typeof value === "object" ? this.refuse(name, "must be one value") : String(value).trim();
  }

  list(name: string): Data[] {
    const value = this.value(name) ?? [];
    return Array.isArray(value) ? value : [value];
  }

  /** A list, or one text with commas, semicolons or spaces. A text with a secret stays whole, so that `set` knows it. */
  words(name: string): string[] {
    return this.list(name)
      .map((item) => (typeof item === "object" ? this.refuse(name, "must list words") : String(item)))
      .flatMap((text) => (holdsSecret(text) ? text : text.split(/[\s,;]+/)))
      .filter(Boolean);
  }

  blocks(name: string): Block[] {
    return this.list(name).map((item) => (isMap(item) ? item : this.refuse(name, "must list blocks of keys")));
  }

  isOn(name: string): boolean {
    if (/^(true|yes|y|on|1)$/i.test(this.text(name))) return true;
    return /^(false|no|n|off|0|)$/i.test(this.text(name)) ? false : this.refuse(name, "must be true or false");
  }

  refuse(name: string, reason: string): never {
    throw new Unreadable(this.variables.get(name) ?? { file: "the import" }, `${name} ${reason}.`);
  }

  get(setting: string | Path): Data | undefined {
    return pathOf(setting).reduce<Data | undefined>((block, key) => (block as Block | undefined)?.[key], this.settings);
  }

  set(setting: string | Path, value: Data): void {
    const path = pathOf(setting);
    this.put(path, this.cleaned(value, path, path[1] === "variables" && isSecretName(String(path[2]))));
  }

  /** Adds a key of install-config.yaml, by its dotted name, to the text of `install.overrides`. */
  override(name: string, value: Data): void {
    const [first = "", second] = name.split(".");
    const own = { ...(first === "compute" ? {} : (this.overrides[first] as Block)), [second ?? ""]: value };
    this.overrides[first] = second === undefined ? value : first === "compute" ? [own] : own;
    this.set("install.overrides", toYaml(this.overrides));
  }

  setProvider(key: string, value: string): void {
    this.providers[key] = value;
    this.reached.add(key);
  }

  /** For a setting that the files must give, or else the user. */
  need(setting: string, hint?: string, blank: Data = FILL_IN): void {
    if (this.get(setting) !== undefined) return;
    const path = pathOf(setting);
    this.put(path, blank);
    this.remember({ path: Array.isArray(blank) ? [...path, 0] : path, hint });
  }

  secret(setting: string | Path, { hint, input }: Pick<Gap, "hint" | "input"> = {}): void {
    // The notes print the file's name, and the secret itself may stand in its place.
    const file = holdsSecret(input ?? "") ? undefined : input;
    this.put(pathOf(setting), this.remember({ path: pathOf(setting), secret: true, hint, input: file }));
  }

  gaps(value: Data = this.settings, path: Path = []): Gap[] {
    if (value === FILL_IN) return [this.known.get(JSON.stringify(path)) ?? { path }];
    return entriesOf(value).flatMap(([key, item]) => this.gaps(item, [...path, key]));
  }

  private put(path: Path, value: Data): void {
    let block = this.settings;
    for (const [index, key] of path.slice(0, -1).entries()) {
      block = (block[key] ??= typeof path[index + 1] === "number" ? [] : {}) as Block;
    }
    // An assignment would lose a user named __proto__.
    Object.defineProperty(block, path.at(-1) ?? "", { value, enumerable: true, writable: true, configurable: true });
    this.reached.add(path.join(".").replace(/\.\d+(\..*)?$/, ""));
  }

  private remember(gap: Gap): string {
    this.known.set(JSON.stringify(gap.path), { from: this.current, ...gap });
    return FILL_IN;
  }

  private cleaned(value: Data, path: Path, named: boolean): Data {
    if (Array.isArray(value)) return value.map((item, index) => this.cleaned(item, [...path, index], named));
    if (isMap(value)) {
      const isSecret = (key: string): boolean =>
        path[0] === "openshift3" ? isSecretKey(value, key) : SECRET_NAME.test(key);
      const clean = (key: string, item: Data): Data => this.cleaned(item, [...path, key], named || isSecret(key));
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, clean(key, item)]));
    }
    if (named && typeof value === "number") return this.cleaned(String(value), path, named);
    if (typeof value !== "string" || value === "") return value;
    if (named || holdsSecret(value) || (path[0] === "proxy" && value.includes("@"))) {
      const hint = value.trim().includes("\n") ? "Its whole text: put that into a file, and add < FILE." : undefined;
      if (MAY_BE_SECRET.test(path.join("."))) return this.remember({ path, secret: true, hint });
      return this.remember({ path, hint: "Its value seems to hold a secret, which this setting cannot keep." });
    }
    if (value.includes(FILL_IN)) return this.remember({ path });
    if (value.includes("\uFFFD")) this.refuse(this.current?.name ?? "", "is not UTF-8. Save the file as that");
    if (KEEPS_TYPES.test(path.join("."))) return value;
    if (value === "true" || value === "false") return value === "true";
    return /^(0|[1-9]\d{0,5})$/.test(value) ? Number(value) : value;
  }
}

function pathOf(setting: string | Path): Path {
  return typeof setting === "string" ? setting.split(".") : setting;
}

function entriesOf(value: Data): [string | number, Data][] {
  return Array.isArray(value) ? [...value.entries()] : Object.entries(isMap(value) ? value : {});
}
