// What it does to the cluster that its manifests were edited.
import { objectChanges, RECORD, type ObjectChange } from "../manifests/record";
import type { Effect, Level } from "./effect";
import type { Resource } from "./resources";

/** The machine config operator restarts a pool's nodes for a change of one of these. */
const RESTARTS_NODES = /^(MachineConfig|KubeletConfig|ContainerRuntimeConfig)\.machineconfiguration\.openshift\.io /;

const OBJECTS = "the {object|objects} {}";

export function objectsOf(resources: Resource[]): ObjectChange[] {
  const record = resources.find(({ fullName, type }) => fullName.endsWith(RECORD) && type.endsWith(":RandomId"));
  return record && record.action !== "delete" ? objectChanges(record.was.keepers, record.willBe.keepers) : [];
}

export function manifestEffects(resources: Resource[]): Effect[] {
  return objectsOf(resources).map((change) => {
    const [level, says] = outcomeOf(change);
    return { level, says, name: change.object, settings: ["manifests"], because: "manifests" };
  });
}

function outcomeOf({ action, object, destroys }: ObjectChange): [Level, string] {
  if (action === "keep") return ["safe", `leaves ${OBJECTS} in the cluster, with no manifest`];
  if (destroys) return ["destroys data", `deletes ${OBJECTS}, with all that {it holds|they hold}`];
  const says = `${action}s ${OBJECTS}`;
  if (RESTARTS_NODES.test(object)) return ["disruptive", `${says}, and so restarts nodes in turn`];
  return [action === "delete" ? "disruptive" : "safe", says];
}
