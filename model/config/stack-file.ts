// Reads a stack file without Pulumi, and so without its secrets.
import * as yaml from "js-yaml";
import { secretsIn } from "./find-secrets";
import { problem, warning, type Problem } from "../problems";
import { checkSettings, type Checked, type CheckOptions } from "./check";
import { ownSettings } from "./namespace";
import { isBlock, isEncrypted, pathText, type Settings } from "./paths";
import { secretSettingsIn } from "./secret-settings";
import { didYouMean, MASK } from "./values";

export const LARGEST_FILE_BYTES = 1024 * 1024;

const TOP_LEVEL_KEYS = ["config", "environment", "secretsprovider", "encryptedkey", "encryptionsalt"];

// Every value stays text, as it was typed: 4.20 must not turn into 4.2.
const { types } = yaml as unknown as { types: Record<"null" | "merge", yaml.Type> };
const TEXT_SCHEMA = yaml.FAILSAFE_SCHEMA.extend({ implicit: [types.null, types.merge] });

export function checkStackFile(text: string, options: CheckOptions = {}): Checked {
  let document: unknown;
  try {
    document = yaml.load(text, { schema: TEXT_SCHEMA });
  } catch (error) {
    // The exception's own message quotes the lines around the fault, which may hold a secret.
    const { reason, mark } = error as Partial<yaml.YAMLException>;
    if (reason === undefined) throw error;
    const encoding = text.includes("\0") ? " Save the file as UTF-8." : "";
    return {
      problems: [problem(mark ? `line ${mark.line + 1}` : "the file", `is not valid YAML: ${reason}.${encoding}`)],
    };
  }
  const file = isBlock(document) ? document : {};
  const strays = Object.keys(file)
    .filter((key) => !TOP_LEVEL_KEYS.includes(key))
    .map((key) => {
      const fix = didYouMean(key, TOP_LEVEL_KEYS) || ' Settings belong under "config:", indented.';
      return problem(pathText([key]), `unknown key at the top of the file.${fix}`);
    });
  if (!isBlock(file.config)) {
    return { problems: [...strays, problem("config", "is missing. It is the block that holds all settings.")] };
  }
  const { settings, problems } = ownSettings(file.config);
  const secrets = standInForSecrets(settings);
  const checked = checkSettings({ settings, problems: [...strays, ...problems, ...secrets] }, options);
  const plain = secretsIn({ openshift3: checked.config?.openshift3 }).filter(({ secret }) => secret !== MASK);
  return { ...checked, problems: [...checked.problems, ...plain.map(({ path }) => inPlainText(path))] };
}

function inPlainText(path: PropertyKey[]): Problem {
  const command = `pulumi config set --secret ${path.length > 1 ? "--path " : ""}${pathText(path)}`;
  return warning(pathText(path), `is a secret in plain text. Set it with: ${command}`);
}

function standInForSecrets(settings: Settings): Problem[] {
  return secretSettingsIn(settings).flatMap((secret) => {
    if (isEncrypted(secret.value)) secret.hide();
    return typeof secret.value === "string" && secret.isSecret(secret.value) ? [inPlainText(secret.path)] : [];
  });
}
