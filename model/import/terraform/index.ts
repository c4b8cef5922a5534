// Gives a predecessor the variables that Terraform would give it, from the files of one folder.
import type { Data } from "../../openshift3/data";
import { isMap, placeText, Unreadable, type Source, type Variable } from "../source";
import {
  TERRAFORMS_OWN,
  type Configuration,
  type Declaration,
  type ModuleCall,
  type TerraformSource,
} from "./configuration";
import { concealed, evaluate, type Scope } from "./expressions";

type Remarks = NonNullable<Source["skipped"]>;

/** From the weakest to the strongest. Any other file was named with -var-file, and beats them all. */
const LOAD_ORDER = [
  /(?<!(^|_)override)\.tf(\.json)?$/,
  /\.tf(\.json)?$/,
  /^terraform\.tfvars$/,
  /^terraform\.tfvars\.json$/,
  /\.auto\.tfvars(\.json)?$/,
];
const META_ARGUMENTS = ["source", "version", "providers", "depends_on", "count", "for_each"];
const PREDECESSORS_SOURCE = /(tf-openshift-3\.11|ocp4-upi-powervm)(?!.*\/modules\/)/;
const PREDECESSORS_ARGUMENTS = ["dns_name", "masters_count", "cluster_domain"];
/** Such as ./modules/1_bastion, which ocp4-upi-powervm calls itself. */
const PART_OF_POWERVM = /\/modules\/\d_/;

/** Of the sources that it returns, a later one wins. Those of other tools stay as they are. */
export function asTerraformReads(given: TerraformSource[]): Source[] {
  const sources = given.toSorted(byLoadOrder);
  if (!sources.some(({ configuration }) => configuration)) return sources;

  const all = <Key extends keyof Configuration>(key: Key): Configuration[Key][number][] =>
    sources.flatMap(({ configuration }): Configuration[Key][number][] => configuration?.[key] ?? []);
  const remarks: Remarks = [];
  const declarations = new Map(all("declarations").map((declaration) => [declaration.name, declaration]));
  const values = rootValues(declarations, sources, remarks);
  const locals = new Map(all("locals").map(({ name, value }) => [name, value]));
  const calls = mergedCalls(all("calls"));
  const call = predecessorsCall(calls);

  const usedBy = new Map<string, Variable>();
  const scopeOf = (user: Variable): Scope => ({
    local: (name) => locals.get(name),
    variable(name): Data | undefined {
      usedBy.set(name, user);
      return values.get(name)?.value;
    },
  });
  const region = regionOf(call, all("regions"), remarks);
  const passed = (call?.arguments ?? []).filter(({ name }) => !META_ARGUMENTS.includes(name));
  const variables = [...passed, ...region].map((variable) => evaluate(variable, scopeOf(variable)));

  for (const other of calls.filter((one) => one !== call)) {
    remarks.push({ ...other, name: `module.${other.label}`, why: TERRAFORMS_OWN });
  }
  for (const value of values.values()) {
    const user = usedBy.get(value.name);
    if (user) remarks.push({ ...value, kind: "carried", why: `See ${user.name} at ${placeText(user)}.` });
    else if (call) remarks.push({ ...value, why: "No plain reference passes it to the cluster's module." });
    else variables.push(value);
  }
  return sources.map(({ file, skipped = [] }) => ({
    file,
    variables: variables.filter((variable) => variable.file === file),
    skipped: [...skipped, ...remarks.filter((remark) => remark.file === file)],
  }));
}

/** The files that Terraform finds by itself are read in the order of their names, and the others as they are given. */
function byLoadOrder(a: Source, b: Source): number {
  const [first = "", second = ""] = [a, b].map(({ file }) => file.split(/[\\/]/).at(-1));
  const rankOf = (name: string): number => {
    const rank = LOAD_ORDER.findIndex((pattern) => pattern.test(name));
    return rank < 0 ? LOAD_ORDER.length : rank;
  };
  if (rankOf(first) !== rankOf(second)) return rankOf(first) - rankOf(second);
  if (rankOf(first) === LOAD_ORDER.length || first === second) return 0;
  return first < second ? -1 : 1;
}

/** The variables of the folder itself. A value replaces a default or an earlier value as a whole. */
function rootValues(
  declarations: Map<string, Declaration>,
  sources: Source[],
  remarks: Remarks,
): Map<string, Variable> {
  const values = new Map<string, Variable>(declarations);
  for (const given of sources.flatMap(({ variables }) => variables)) {
    const declaration = declarations.get(given.name);
    const takesDefault = given.value === null && declaration?.nullable === false;
    const winner = takesDefault ? declaration : given;
    for (const loser of [values.get(given.name), given]) {
      if (loser && loser !== winner) remarks.push({ ...loser, kind: "overridden", why: `${placeText(winner)} wins.` });
    }
    values.set(given.name, winner);
  }
  for (const [name, variable] of values) {
    if (declarations.get(name)?.sensitive) values.set(name, { ...variable, value: concealed(variable.value) });
  }
  return values;
}

/** An override file adds its arguments to the call of the same label. */
function mergedCalls(calls: ModuleCall[]): ModuleCall[] {
  const byLabel = new Map<string, ModuleCall>();
  for (const call of calls) {
    const earlier = byLabel.get(call.label);
    byLabel.set(call.label, earlier ? { ...earlier, arguments: [...earlier.arguments, ...call.arguments] } : call);
  }
  return [...byLabel.values()];
}

function argumentOf(call: ModuleCall | undefined, name: string): Data | undefined {
  return call?.arguments.findLast((argument) => argument.name === name)?.value;
}

/** A module is known by its source. A copy under another name is known by its arguments. */
function predecessorsCall(calls: ModuleCall[]): ModuleCall | undefined {
  const sourceOf = (call: ModuleCall): string => JSON.stringify(argumentOf(call, "source") ?? "");
  const named = calls.filter((call) => PREDECESSORS_SOURCE.test(sourceOf(call)));
  const alike = calls
    .filter((call) => !PART_OF_POWERVM.test(sourceOf(call)))
    .filter((call) => PREDECESSORS_ARGUMENTS.some((name) => argumentOf(call, name) !== undefined));
  const [call, second] = named.length > 0 ? named : alike;
  if (second) throw new Unreadable(second, "is a second cluster. Import one at a time.");
  return call;
}

/** The region of the provider that the call picks, which by default is the one without an alias. */
function regionOf(call: ModuleCall | undefined, regions: Variable[], remarks: Remarks): Variable[] {
  const providers = argumentOf(call, "providers");
  const picked = isMap(providers) && typeof providers.aws === "string" ? providers.aws : "aws";
  const region = regions.findLast(({ name }) => picked === name || picked === `\${${name}}`);
  for (const other of regions.filter((one) => one !== region)) {
    remarks.push({ ...other, name: `provider.${other.name}`, why: "The cluster's module uses another provider." });
  }
  return region ? [{ ...region, name: "provider.aws.region" }] : [];
}
