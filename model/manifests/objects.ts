// The objects of the setting `manifests`. A message names an object and its fields, and never a value.
import { isBlock, pathText, valueAt, type Settings } from "../config/paths";
import { Invalid } from "../config/values";
import type { ClusterObject } from "../render/machine-configs";
import { readDocuments } from "./yaml";

/** They travel in one step's input, which Pulumi keeps in its state. */
export const MOST_BYTES = 4 * 2 ** 20;
/** The cluster lists them in one ConfigMap. */
export const MOST_OBJECTS = 1000;

export const PRUNE = "shiftyard.io/prune";

export interface Manifest {
  /** Such as `Deployment.apps shop/web`. It is the same in each version of the kind. */
  id: string;
  object: ClusterObject;
}

const LABEL = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?";

/** By their paths, with an example of each. */
const IDENTITY: [path: string, pattern: RegExp, example: string][] = [
  ["apiVersion", /^([a-z0-9][a-z0-9.-]{0,252}\/)?v[a-z0-9]{1,30}$/, "v1 or apps/v1"],
  ["kind", /^[A-Z][A-Za-z0-9]{0,62}$/, "ConfigMap"],
  ["metadata.name", /^(?!\.\.?$)[^\p{C}/%]{1,253}$/u, "my-name"],
  ["metadata.namespace", RegExp(`^${LABEL}$`), "my-namespace"],
];

/** `oc get` prints these, and the API server alone may set them. */
const SERVERS_OWN = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"];

const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;

export function kindOf({ apiVersion, kind }: ClusterObject): string {
  return apiVersion.includes("/") ? `${kind}.${apiVersion.replace(/\/.*/, "")}` : kind;
}

/** A command that failed can leave an empty file, which must not prune what the file had. A comment is no accident. */
export function readManifests(text: string): Manifest[] {
  if (text.trim() === "") throw new Invalid("is empty. If its objects are to go, remove the file.");
  return readDocuments(text, MOST_BYTES).flatMap(({ line, value }) => objectsIn(value, `at line ${line}`));
}

function objectsIn(value: unknown, place: string): Manifest[] {
  if (!isBlock(value)) {
    const found = Array.isArray(value) ? "a list" : "text";
    throw new Invalid(`has ${found} ${place}, where an object with apiVersion, kind and metadata.name must be.`);
  }
  if (isBlock(value.sops)) throw new Invalid("is encrypted with SOPS. Name a decrypted copy.");
  if (String(value.apiVersion).startsWith("kustomize.config.k8s.io/")) {
    throw new Invalid("is for Kustomize. Name the output of oc kustomize.");
  }
  if (String(value.kind).endsWith("List") && Array.isArray(value.items)) {
    return value.items.flatMap((item, index) => objectsIn(item, `in item ${index + 1} of the list ${place}`));
  }
  const object = identified(value, place);
  const { name, namespace } = object.metadata;
  const id = `${kindOf(object)} ${namespace ? `${namespace}/` : ""}${name}`;
  try {
    return [{ id, object: withCheckedText(object) }];
  } catch (error) {
    throw error instanceof Invalid ? new Invalid(`has ${id}, whose ${error.message}`) : error;
  }
}

function identified(value: Settings, place: string): ClusterObject {
  for (const [path, pattern, example] of IDENTITY) {
    const given = valueAt(value, path.split(".")) ?? "";
    if (given === "" && path === "metadata.namespace") continue;
    if (given === "") throw new Invalid(`has no ${path} in the object ${place}.`);
    if (typeof given !== "string" || !pattern.test(given)) {
      throw new Invalid(`has a wrong ${path} in the object ${place}. It must be text such as ${example}.`);
    }
  }
  const metadata = without(value.metadata as Settings, SERVERS_OWN);
  return { ...without(value, ["status"]), metadata } as unknown as ClusterObject;
}

function without(block: Settings, keys: string[]): Settings {
  return Object.fromEntries(Object.entries(block).filter(([key]) => !keys.includes(key)));
}

function withCheckedText(object: ClusterObject): ClusterObject {
  textsAt(object, "metadata", "labels");
  const prune = textsAt(object, "metadata", "annotations")[PRUNE] ?? "true";
  if (!["true", "false"].includes(prune)) throw new Invalid(`annotation ${PRUNE} must be "true" or "false".`);
  if (kindOf(object) === "ConfigMap") textsAt(object, "data");
  return kindOf(object) === "Secret" ? withDataAlone(object) : object;
}

/** Server-side apply does not notice that a key has gone from `stringData`, so those move to `data`. */
function withDataAlone(secret: ClusterObject): ClusterObject {
  const encoded = Object.entries(textsAt(secret, "data")).map(([key, text]): [string, string] => {
    const joined = text.replace(/[\r\n]/g, "");
    if (BASE64.test(joined) && joined.length % 4 === 0) return [key, joined];
    throw new Invalid(`${pathText(["data", key])} is not base64. Plain text belongs under stringData.`);
  });
  for (const [key, text] of Object.entries(textsAt(secret, "stringData"))) {
    encoded.push([key, Buffer.from(text).toString("base64")]);
  }
  const data = encoded.length > 0 && { data: Object.fromEntries(encoded) };
  return { ...without(secret, ["data", "stringData"]), ...data } as ClusterObject;
}

/** The API server would refuse anything but text there, and quote it. A key with no value counts as empty. */
function textsAt(object: ClusterObject, ...path: string[]): Record<string, string> {
  const block = valueAt(object, path) ?? {};
  if (!isBlock(block)) throw new Invalid(`${pathText(path)} must be a block of keys and values.`);
  const texts = Object.entries(block).map(([key, value]): [string, string] => {
    if (value === null || typeof value === "string") return [key, value ?? ""];
    throw new Invalid(`${pathText([...path, key])} must be text. Put it in quotes.`);
  });
  return Object.fromEntries(texts);
}
