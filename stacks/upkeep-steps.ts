// What each step of a running cluster is given, how long it may take, and what to try when it fails.
import * as pulumi from "@pulumi/pulumi";
import * as random from "@pulumi/random";
import type { Bastion, Network, RemoteStep } from "../components";
import type { CloudMachine, Machines } from "../components/clouds/cloud";
import type { HostStep } from "../components/host";
import { Refusal } from "../components/refusal";
import { BACKUP } from "../model/names";
import { entryOf, machinesOf, type Machine } from "../model/plan";
import { routersOf } from "../model/plan/routers";
import { machineOutcome, type Goal } from "../model/state/next";
import { goalsOf } from "../model/state/operations";
import { routeOf } from "../model/state/upgrade";
import type { Admitted } from "./admit";
import { resultOf } from "./finish";
import { REPORT_SECONDS, type After } from "./release-steps";

const AGAIN = "Correct what the lines above name, and run pulumi up again.";

/** A preview cannot know the attempt of the update that will follow it. */
function attemptOf(attempt: string | undefined, isThisUpdate: boolean): string {
  return isThisUpdate && pulumi.runtime.isDryRun() ? (pulumi.unknown as string) : (attempt ?? "none");
}

export class UpkeepSteps {
  readonly goals: Record<string, Goal>;
  private readonly rollout: string;
  private readonly upgradeAttempt: string;
  private readonly nodes: Machine[];
  /** Their addresses. */
  private readonly masters: pulumi.Input<string>[];
  /** It changes before any node is cordoned, and again when an edit that got halfway is taken back. */
  private readonly edit: pulumi.Output<string>;

  constructor(
    private readonly admitted: Admitted,
    private readonly network: Network,
    private readonly bastion: Bastion,
  ) {
    this.nodes = machinesOf(admitted.plan, "master", "worker");
    this.masters = machinesOf(admitted.plan, "master").map(({ name }) => entryOf(network.addresses, name));
    this.goals = goalsOf(admitted.plan, admitted.upkeep);
    const { last, next, pending } = admitted.upkeep;
    this.rollout = attemptOf(next.rollout?.attempt, Object.keys(pending).length > 0);
    this.upgradeAttempt = attemptOf(next.upgradeAttempt, last !== undefined && last.version !== next.version);
    const keepers = {
      rollout: next.rollout?.goal ?? "none",
      upgrade: this.upgradeAttempt,
      stopped: String(next.stopped),
    };
    this.edit = new random.RandomId("upkeep", { byteLength: 8, keepers }).hex;
  }

  scheduleBackups(): RemoteStep {
    const { plan, keys } = this.admitted;
    return this.bastion.run("backup", {
      work: { playbook: "backup" },
      vars: { backup_settings: { ...plan.backup, ...BACKUP, masters: this.masters } },
      files: { key: keys.deploy.privateKey },
      advice: "On the bastion, see: systemctl status shiftyard-backup-etcd.timer",
    });
  }

  /** None for a cluster that runs what it was installed with. */
  upgrade(after: After): RemoteStep[] {
    const { plan, installed, upkeep, store, identityId } = this.admitted;
    const [from, to] = [upkeep.last?.version, plan.release.version];
    if (from === undefined || (from === to && to === installed?.version)) return [];
    const route = from === to ? null : routeOf(from, plan);
    const run = (step: string, before: After): RemoteStep =>
      this.run(step, "upgrade", plan.timeouts.upgrade, {
        vars: { version: to, follows: step === "upgrade" },
        unhashedVars: { route },
        rerunOn: { attempt: this.upgradeAttempt },
        after: before,
        advice: `${AGAIN} An upgrade that has begun goes on by itself; on the bastion, see: sudo oc adm upgrade`,
      });
    // The request is a step of its own, so that the state learns of it even if the upgrade then stalls.
    const request = run("upgrade-request", after);
    const [first] = route?.hops ?? [];
    if (first) void request.outcome.then((outcome) => store.noteUpgrade(outcome, identityId, first));
    return [run("upgrade", [request])];
  }

  /** Before a node is resized or rebuilt. */
  drain(machine: Machine, after: After): RemoteStep {
    return this.inRollout("drain", machine, { after, advice: `${machine.name} was not touched. ${AGAIN}` });
  }

  /** After that. */
  rejoin(machine: Machine, made: CloudMachine): RemoteStep {
    return this.inRollout("rejoin", machine, {
      vars: { machine_id: made.id },
      after: [this.onceChanged(machine, made)],
      advice: `No further node was touched. Read the console log of ${machine.name} in the cloud, and run pulumi up again.`,
    });
  }

  /** Lets machines join, and drains the nodes of those that are about to be deleted. */
  reconcileNodes(made: Machines, after: After): RemoteStep {
    const { plan } = this.admitted;
    const ids = Object.fromEntries(this.nodes.map(({ name, hostname }) => [hostname, entryOf(made, name).id]));
    const pools = Object.entries(plan.pools).map(([name, { labels, taints }]) => [name, { labels, taints }] as const);
    const routers = this.routers();
    return this.run("nodes", "nodes", plan.timeouts.nodes, {
      vars: {
        ...this.describe(this.nodes),
        machine_ids: ids,
        pools: Object.fromEntries(pools),
        routers: routers.wanted,
        attempt: this.edit,
      },
      unhashedVars: { earlier_ids: this.earlierIds(), earlier_routers: routers.earlier, version: plan.release.version },
      after,
      // Each of its three phases has the deadline.
      graceSeconds: 2 * plan.timeouts.nodes + REPORT_SECONDS,
      advice:
        "For a node that does not join, read its console log in the cloud, or restart it if an earlier update has " +
        "removed it from the cluster. Nodes that a stop has left off start with: pulumi config set stopped false",
    });
  }

  /** Before the cloud stops the nodes. */
  prepareStop(after: After): RemoteStep {
    const { plan, upkeep } = this.admitted;
    return this.run("stop", "stop_nodes", plan.timeouts.nodes, {
      vars: { ...this.describe(this.nodes), attempt: this.edit },
      unhashedVars: { was_stopped: upkeep.last?.stopped ?? false },
      after,
      advice: `No machine was stopped. ${AGAIN}`,
    });
  }

  /** `rejoin` marks a machine as done with, and so must not run for one that `--target` has left as it was. */
  private async onceChanged({ name }: Machine, made: CloudMachine): Promise<pulumi.Resource> {
    const goal = this.goals[name];
    const result = await resultOf({ network: this.network, machines: { [name]: made } }, name);
    if (goal && machineOutcome(result, goal, pulumi.runtime.isDryRun()) === "skipped") {
      throw new Refusal(`${name} was drained, and has not become what the settings ask for. Run a plain pulumi up.`);
    }
    return made.resource;
  }

  /** Once its rollout is over, such a step does nothing: not on a new bastion either. */
  private inRollout(verb: string, machine: Machine, args: Partial<HostStep>): RemoteStep {
    const { plan } = this.admitted;
    return this.run(`${verb}-${machine.name}`, `${verb}_node`, plan.timeouts.nodes, {
      ...args,
      vars: { ...args.vars, ...this.describe([machine]) },
      rerunOn: { attempt: this.rollout },
      // A retry of the same edit passes over the machines that are done. One that was taken back meanwhile does not.
      unhashedVars: { goal: Object.hasOwn(this.goals, machine.name) ? this.edit : null, earlier_ids: this.earlierIds() },
    });
  }

  private run(step: string, program: string, deadlineSeconds: number, args: Partial<HostStep>): RemoteStep {
    return this.bastion.run(step, {
      work: { program },
      files: { key: this.admitted.keys.deploy.privateKey },
      ...{ deadlineSeconds, graceSeconds: REPORT_SECONDS, silenceSeconds: deadlineSeconds + REPORT_SECONDS },
      advice: AGAIN,
      ...args,
      unhashedVars: { ...args.unhashedVars, backup_program: BACKUP.program },
    });
  }

  private describe(machines: Machine[]): pulumi.Inputs {
    const { addresses } = this.network;
    return {
      nodes: machines.map(({ name, hostname, role, pool }) => ({
        name: hostname,
        address: entryOf(addresses, name),
        role,
        pool,
      })),
      masters: this.masters,
    };
  }

  private earlierIds(): Record<string, string> {
    const { plan, upkeep } = this.admitted;
    return Object.fromEntries(upkeep.machines.map(({ name, id }) => [`${name}.${plan.names.domain}`, id]));
  }

  private routers(): { wanted: object; earlier: object } {
    const [{ next, last = next }, masters] = [this.admitted.upkeep, this.masters.length];
    return { wanted: routersOf(masters, next.routerNodes), earlier: routersOf(masters, last.routerNodes) };
  }
}
