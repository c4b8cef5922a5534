// Reads a stack file as Pulumi would, but without its secrets and its environments.
import { errorsIn, problem, warning, type Problem } from "../problems";
import { foreignZones } from "../rules/zones";
import { checkSettings, type Checked, type CheckOptions } from "./check";
import { expectedFromEnvironment, hasEnvironment, mayComeFromEnvironment } from "./environment";
import { secretsIn } from "./find-secrets";
import { findMisread } from "./misread";
import { NAMESPACE, ownSettings, type OwnSettings } from "./namespace";
import { findPasted } from "./pasted";
import { isBlock, isEncrypted, isUnset, pathText, putAt, type Settings } from "./paths";
import { mergeWithProject, NO_PROJECT, type Merged, type Project } from "./project";
import { readPulumiFile, UnreadableFile, type Readings } from "./pulumi-file";
import { schema } from "./schema";
import { isSecretSetting, secretSettingsIn } from "./secret-settings";
import { didYouMean, MASK } from "./values";

const TOP_LEVEL_KEYS = ["config", "environment", "secretsprovider", "encryptedkey", "encryptionsalt"];

export interface StackFileOptions extends CheckOptions {
  project?: Project;
}

/** Where a setting is left to the stack's environment, there may be neither an error nor a `config`. */
export function checkStackFile(text: string, { project = NO_PROJECT, ...options }: StackFileOptions = {}): Checked {
  let file: Readings;
  try {
    file = readPulumiFile(text);
  } catch (error) {
    if (error instanceof UnreadableFile) return { problems: [error.problem] };
    throw error;
  }
  const merged = mergeWithProject(file, project);
  const strays = strayKeysOf(file.written);
  const { config: block } = file.written;
  const hasOtherSource = merged.inherited.length > 0 || hasEnvironment(file.written);
  if (!isBlock(block) && !(isUnset(block) && hasOtherSource)) {
    return { problems: [...strays, problem("config", "is missing. It is the block that holds all settings.")] };
  }

  const { settings, problems } = ownSettings(merged.read);
  const misread = findMisread({ written: ownSettings(merged.written).settings, read: settings });
  const ofTheFiles = [...strays, ...merged.problems, ...problems, ...meantForShiftyard(merged.read, project)];
  const given = { settings, misread, problems: [...ofTheFiles, ...standInForSecrets(settings)] };
  const checked = hasEnvironment(file.written) ? checkWithEnvironment(given, options) : checkSettings(given, options);
  const plain = secretsIn({ openshift3: checked.config?.openshift3 }).filter(({ secret }) => secret !== MASK);
  const foreign = checked.config ? [...foreignZones(checked.config, merged.read)] : [];
  const all = [...checked.problems, ...foreign, ...plain.map(({ path }) => inPlainText(path))];
  const pasted = errorsIn(all).length > 0 ? findPasted(text) : undefined;
  if (pasted) all.push(warning(`line ${pasted.line}`, pasted.message));
  const config = foreign.length > 0 ? undefined : checked.config;
  return { ...checked, config, problems: withSources(all, merged, project) };
}

/** shiftyard's settings in a stack file and its project. It throws an `UnreadableFile`. */
export function settingsInFiles(text: string, project: Project): Readings {
  const { written, read } = mergeWithProject(readPulumiFile(text), project);
  return { written: ownSettings(written).settings, read: ownSettings(read).settings };
}

function strayKeysOf(file: Settings): Problem[] {
  return Object.keys(file)
    .filter((key) => !TOP_LEVEL_KEYS.includes(key))
    .map((key) => {
      const fix = didYouMean(key, TOP_LEVEL_KEYS) || ' Settings belong under "config:", indented.';
      return problem(pathText([key]), `unknown key at the top of the file.${fix}`);
    });
}

/** In a project of another name, `pulumi config set` writes keys that never reach shiftyard. */
function meantForShiftyard(config: Settings, { name }: Project): Problem[] {
  return Object.keys(schema.shape)
    .filter((key) => Object.hasOwn(config, `${name}:${key}`) && !Object.hasOwn(config, `${NAMESPACE}:${key}`))
    .map((key) => warning(key, `is a key of the project "${name}". For shiftyard, write ${NAMESPACE}:${key}.`));
}

/** A secret that is left to the environment is as good as an encrypted one. Any other setting leaves a gap. */
function checkWithEnvironment(given: OwnSettings, options: CheckOptions): Checked {
  const missing = errorsIn(checkSettings(given, options).problems).filter(mayComeFromEnvironment);
  const secrets = missing.filter(({ path }) => isSecretSetting(path));
  for (const { path } of secrets) putAt(given.settings, path.split("."), { secure: "" });
  standInForSecrets(given.settings);
  const { config, problems } = checkSettings(given, options);
  const others = problems.map((found) => (mayComeFromEnvironment(found) ? expectedFromEnvironment(found) : found));
  return { config, problems: [...secrets.map(expectedFromEnvironment), ...others] };
}

function withSources(problems: Problem[], { inherited }: Merged, { fileName }: Project): Problem[] {
  const paths = new Set(inherited.map((path) => pathText(path).replace(`${NAMESPACE}:`, "")));
  return problems.map((found) => {
    const prefixes = [...found.path.matchAll(/[.[]|$/g)].map(({ index }) => found.path.slice(0, index));
    const isInherited = prefixes.some((prefix) => paths.has(prefix));
    return isInherited ? { ...found, message: `${found.message} See ${fileName}.` } : found;
  });
}

function inPlainText(path: PropertyKey[]): Problem {
  const command = `pulumi config set --secret ${path.length > 1 ? "--path " : ""}${pathText(path)}`;
  return warning(pathText(path), `is a secret in plain text. Set it with: ${command}`);
}

function standInForSecrets(settings: Settings): Problem[] {
  return secretSettingsIn(settings).flatMap((secret) => {
    if (isEncrypted(secret.value)) secret.hide();
    const isPlain = typeof secret.value !== "object" && secret.isSecret(`${secret.value as string | number | boolean}`);
    return isPlain ? [inPlainText(secret.path)] : [];
  });
}
