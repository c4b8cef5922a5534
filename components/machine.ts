import * as pulumi from "@pulumi/pulumi";
import { resourceName } from "../model/names";
import { entryOf, type Plan } from "../model/plan";
import type { ChildOptions } from "./children";
import type { Cloud, CloudMachine, MachineSpec, MakeMachine } from "./clouds/cloud";
import type { Network } from "./network";

/** A machine that no edit replaces or restarts. Only a new generation rebuilds it, and it keeps its address. */
export function createMachine(
  { cloud, plan, network }: { cloud: Cloud; plan: Plan; network: Network },
  make: MakeMachine,
  spec: Omit<MachineSpec, "port">,
  child: ChildOptions<"machine">,
  after: pulumi.Resource[] = [],
): CloudMachine {
  const { name, size } = spec.machine;
  const made = make(
    resourceName(plan, name),
    { ...spec, port: entryOf(network.ports, name) },
    child("machine", {
      dependsOn: [...network.ready, ...after],
      ignoreChanges: cloud.createOnly.machine,
      replaceOnChanges: [cloud.generationInput],
      deleteBeforeReplace: true,
    }),
  );
  made.size.apply((actual) => {
    if (actual !== size) void pulumi.log.warn(`${name} stays ${actual}: ${size} is for new machines.`, made.resource);
  });
  return made;
}
