// Checks of the identity providers and their users.
import { isBlock, pathText } from "../config/paths";
import { didYouMean, MASK } from "../config/values";
import { installProblem, problem, show, warning, type Problem } from "../problems";
import type { Rule } from "../rules/rule";
import type { Data } from "./data";
import {
  COMMON_KEYS,
  HTPASSWD,
  HTPASSWD_PATH_KEYS,
  LDAP,
  OPENID,
  PROVIDER_KINDS,
  snakeCase,
  type ProviderKind,
} from "./identity-providers";
import { openshift3Of } from "./settings";
import { isOff, isOn, variablePath, type Variables } from "./variables";

const MAPPING_METHODS = ["add", "claim", "generate", "lookup"];
const IDENTITY = ["id", "email", "name", "preferredUsername"];

function* unknownKeys(path: string, block: object, known: string[]): Iterable<Problem> {
  for (const key of Object.keys(block)) {
    if (known.some((name) => key === name || key === snakeCase(name))) continue;
    const fix = didYouMean(key, known) || ` They take ${known.join(", ")}.`;
    yield installProblem(`${path}.${pathText([key])}`, `is a key that the playbooks refuse here.${fix}`);
  }
}

function* blockProblems(path: string, block: Data | undefined, known: string[], required: string[]): Iterable<Problem> {
  if (block === undefined || block === MASK) return;
  if (!isBlock(block)) {
    yield installProblem(path, `must be a block with the keys ${known.join(", ")}.`);
    return;
  }
  yield* unknownKeys(path, block, known);
  for (const key of required) {
    if (!(key in block)) yield installProblem(`${path}.${key}`, "is missing.");
  }
}

/** LDAP's attributes and OpenID's claims, which list where each part of an identity comes from. */
function* identityProblems(path: string, block: Data | undefined, required: string[]): Iterable<Problem> {
  yield* blockProblems(path, block, IDENTITY, required);
  for (const [key, value] of Object.entries(isBlock(block) ? block : {})) {
    if (!Array.isArray(value)) yield installProblem(`${path}.${pathText([key])}`, "must be a list.");
  }
}

function* keyProblems(path: string, provider: Variables, kind: ProviderKind, variables: Variables): Iterable<Problem> {
  const { required, optional } = kind;
  const given = Object.keys(provider).map((key) => key.replaceAll("_", "").toLowerCase());
  const absent = ["name", ...required].filter((key) => !given.includes(key.toLowerCase()));
  for (const key of absent) yield problem(`${path}.${key}`, `is missing. ${provider.kind as string} needs it.`);
  if (!optional || absent.length > 0) return;
  const paths = provider.kind === HTPASSWD ? HTPASSWD_PATH_KEYS : [];
  for (const key of paths.filter((name) => name in provider)) {
    if (key === "file" && isOn(variables.openshift_master_manage_htpasswd)) continue;
    yield installProblem(`${path}.${key}`, "is refused since 3.10. Remove it, and list the users in openshift3.users.");
  }
  yield* unknownKeys(path, provider, [...COMMON_KEYS, ...required, ...optional, ...paths]);
}

function* valueProblems(path: string, provider: Variables, { browserOnly }: ProviderKind): Iterable<Problem> {
  const method = provider.mapping_method ?? provider.mappingMethod ?? MASK;
  if (![MASK, ...MAPPING_METHODS].includes(method as string)) {
    yield installProblem(`${path}.mappingMethod`, `is ${show(method)}, but must be ${MAPPING_METHODS.join(", ")}.`);
  }
  if (browserOnly && isOn(provider.challenge)) {
    yield installProblem(`${path}.challenge`, "is on, but this kind logs in through a browser alone. Remove it.");
  }
  if (provider.kind === LDAP) yield* identityProblems(`${path}.attributes`, provider.attributes, []);
  if (provider.kind === OPENID) {
    yield* identityProblems(`${path}.claims`, provider.claims, ["id"]);
    yield* blockProblems(`${path}.urls`, provider.urls, ["authorize", "token", "userInfo"], ["authorize", "token"]);
  }
}

/** The playbooks name a CA file in the masters' config, and write it only if they are given its text. */
function* caProblems(path: string, provider: Variables, { ca }: ProviderKind, variables: Variables): Iterable<Problem> {
  const isOptional = provider.kind === "GitHubIdentityProvider" || !isOff(provider.insecure ?? false);
  if (!ca || variables[ca] !== undefined) return;
  if (variables[`${ca}_file`] !== undefined) {
    yield warning(variablePath(`${ca}_file`), `names a file that a new bastion lacks. Put its text into ${ca}.`);
  } else if (!isOptional) {
    const fix = `Put its text into the variable ${ca}.`;
    yield warning(path, `needs a CA's certificate, without which no master starts, unless the image has it. ${fix}`);
  }
}

const providersAreWhole: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const { identityProviders = [], variables } = openshift3Of(config);
    const kinds = Object.keys(PROVIDER_KINDS);
    const names = identityProviders.map(({ name }) => name);
    for (const [index, provider] of identityProviders.entries()) {
      const path = `openshift3.identityProviders[${index}]`;
      const given = provider.kind ?? "missing";
      const kind = typeof given === "string" && kinds.includes(given) ? PROVIDER_KINDS[given] : undefined;
      if (!kind) {
        const fix = didYouMean(typeof given === "string" ? given : "", kinds) || ` Use one of ${kinds.join(", ")}.`;
        yield problem(`${path}.kind`, `is ${show(given)}, which 3.11 does not have.${fix}`);
        continue;
      }
      if (provider.name && provider.name !== MASK && names.indexOf(provider.name) < index) {
        yield installProblem(`${path}.name`, "is the name of an earlier provider too.");
      }
      yield* keyProblems(path, provider, kind, variables);
      yield* valueProblems(path, provider, kind);
      yield* caProblems(path, provider, kind, variables);
    }
  },
};

const usersAreValid: Rule = {
  reads: ["openshift3"],
  *check(config) {
    for (const [name, hash] of Object.entries(openshift3Of(config).users)) {
      const path = pathText(["openshift3", "users", name]);
      if (!/^[^\s:/%]+$/.test(name)) {
        yield problem(path, "cannot be a user's name. Use no space, colon, slash or percent sign.");
      } else if (hash !== MASK && !/^(\$(2[ay]|apr1)\$|\{SHA\})[\w$./+=]+$/.test(hash)) {
        yield problem(
          path,
          "is not a password's hash. Give what follows the colon in the output of htpasswd -nB NAME.",
        );
      }
    }
  },
};

const usersCanLogIn: Rule = {
  reads: ["openshift3"],
  *check(config) {
    const { identityProviders, users, variables } = openshift3Of(config);
    const kinds = identityProviders?.map(({ kind }) => kind) ?? [HTPASSWD];
    const hasUsers = Object.keys(users).length > 0;
    if (!kinds.includes(HTPASSWD)) {
      if (hasUsers) yield problem("openshift3.users", `is set, but no identity provider is an ${HTPASSWD}.`);
    } else if (identityProviders && !hasUsers) {
      const where = kinds.every((kind) => kind === HTPASSWD) ? "" : " through htpasswd";
      const fix = "Add a user: with openshift3.identityProviders there is no generated admin.";
      yield warning("openshift3.users", `is empty, so nobody can log in${where}. ${fix}`);
    } else if (isOff(variables.openshift_master_manage_htpasswd)) {
      const message = "is off, so the playbooks write no user, and nobody can log in through htpasswd.";
      yield warning(variablePath("openshift_master_manage_htpasswd"), message);
    }
  },
};

export const loginRules: Rule[] = [providersAreWhole, usersAreValid, usersCanLogIn];
