// Sets up the bare Pulumi program. It is compiled beforehand, as shiftyard is.
import { cpSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { dump } from "js-yaml";
import { CHECKOUT, inLab } from "../lab/places";
import { run } from "../lab/shell";
import type { State, Twin } from "./twins";

/** Returns its folder. With `state`, it manages the resources that are there already. */
export async function bareProgram(twins: Twin[], state?: State): Promise<string> {
  const cwd = mkdtempSync(inLab("tmp/bare"));
  const project = basename(cwd);
  await build({ entryPoints: [join(__dirname, "bare/index.ts")], outdir: cwd, platform: "node", format: "cjs" });
  cpSync(join(CHECKOUT, "package.json"), join(cwd, "package.json"));
  symlinkSync(join(CHECKOUT, "node_modules"), join(cwd, "node_modules"));
  const runtime = { name: "nodejs", options: { typescript: false } };
  writeFileSync(join(cwd, "Pulumi.yaml"), dump({ name: project, runtime, main: "index.js" }));
  writeFileSync(
    join(cwd, "twins.json"),
    JSON.stringify(twins, (key, value: unknown) => (key === "original" ? undefined : value)),
  );
  await run(["pulumi", "stack", "init", "bare"], { cwd });
  if (!state) return cwd;

  const urnOf = (type: string, name: string): string => `urn:pulumi:bare::${project}::${type}::${name}`;
  const stack = { urn: urnOf("pulumi:pulumi:Stack", `${project}-bare`), type: "pulumi:pulumi:Stack" };
  const providers = state.deployment.resources
    .filter(({ type }) => type === "pulumi:providers:openstack")
    .map((provider) => ({ ...provider, urn: urnOf(provider.type, provider.urn.replace(/.*::/, "")) }));
  const provider = providers.map(({ urn, id }) => `${urn}::${id}`).join();
  const resources = twins.map(({ name, type, original }) => ({
    ...original,
    ...{ urn: urnOf(type, name), parent: stack.urn, provider },
    ...{ dependencies: undefined, propertyDependencies: undefined, deletedWith: undefined, importID: undefined },
  }));
  const empty = JSON.parse(await run(["pulumi", "stack", "export"], { cwd })) as State;
  const deployment = { ...empty.deployment, resources: [stack, ...providers, ...resources] };
  await run(["pulumi", "stack", "import"], { cwd, input: JSON.stringify({ ...empty, deployment }) });
  return cwd;
}
